/// A change to a library. Edits name IDs, never indices, and pass over what has gone meanwhile.
/// Applying one gives its inverse.
package enum Edit: Equatable, Sendable {
  /// Saves the places of pictures that are still to be loaded.
  case add([Arrival], to: Destination)
  /// Puts pictures side by side, in the order given.
  case move([PictureID], to: Destination)
  /// Returns pictures to exact places.
  case put([Place])
  /// Trashed pictures keep their place for `restore`. One that is still loading is cancelled instead.
  case trash([PictureID])
  case restore([PictureID])
  /// Pictures that have not loaded are left out.
  case copy([PictureID], to: Destination, allowsDuplicates: Bool)
  /// Puts pictures side by side: it moves those that are in the destination's gallery, and copies
  /// the others.
  case moveOrCopy([PictureID], to: Destination)
  /// The inverse of `copy`. It hides the copies without leaving them in the trash.
  case undoCopies([PictureID])
  /// A blank title leaves the title as it is.
  case describe(PictureID, PicturePatch)
  /// Says whether a person chose a picture's texts. It is only a part of other edits' inverses.
  case setDescribed(PictureID, Bool)

  /// Like `describe`, for any number of pictures.
  case describeEach([PictureID: PicturePatch])
  /// Gives pictures the titles that a pattern makes, numbered in the order given.
  case retitle([PictureID], TitlePattern)
  /// Sorts some of a gallery's pictures among their own places, or all of them for nil. No picture
  /// leaves its section.
  case sort([PictureID]?, in: GalleryID, by: PictureOrder)

  /// Like `sort`, into the order given. Pictures that are not listed keep their places.
  case arrange([PictureID], in: GalleryID)
  /// The second picture takes the first one's place and texts, and the first goes to the trash.
  case replace(PictureID, with: PictureID)
  /// The picture takes over the places, texts and marks of near copies, which go to the trash in every gallery.
  case keep(PictureID, over: [PictureID])
  /// Says that pictures are no duplicates of each other.
  case keepApart([PictureID])
  /// The inverse of `keepApart`, which numbers each of its verdicts.
  case rejoin([PictureID], verdict: Int64)

  /// Two pictures of one gallery change places.
  case swap(PictureID, PictureID)

  /// Pictures that have not loaded are left out.
  case adjust([PictureID], AdjustmentChange)
  /// The inverse of `adjust`.
  case readjust([PictureID: Adjustments])

  /// Adds live pictures to the end of the shelf. They stay in their galleries.
  case shelve([PictureID])
  /// Takes pictures off the shelf, or all of them for nil.
  case unshelve([PictureID]?)
  /// The inverse of `unshelve`.
  case reshelve([ShelfPlace])

  /// Changes the marks of the pictures' originals. Pictures that have not loaded are left out.
  case mark([PictureID], [MarkChange])
  /// The inverse of `mark`, with the pictures at which its effect can be seen.
  case remark([Marking], showing: [PictureID])
  /// If another tag has the new name, the two are merged.
  case renameTag(String, to: String)
  case deleteTag(String)

  /// Puts a heading at a place. A nil name takes the next free "Section N".
  case addSection(name: String?, at: Destination)
  /// Gathers pictures of one gallery in a new section, after the one that the first of them is in.
  case group([PictureID], name: String?)
  case renameSection(SectionID, String)
  /// Moves a heading with its pictures in front of another heading, or to the end.
  case moveSection(SectionID, before: SectionID?)
  /// Removes a heading. Its pictures join the section before it.
  case dissolveSection(SectionID)
  /// Removes a heading, and moves its pictures to the trash.
  case trashSection(SectionID)
  /// Returns a heading to an exact place, even if it has been removed.
  case putSection(Section)
  /// Makes a gallery of a section's pictures, which are copied unless it `moves` them.
  case galleryOfSection(SectionID, at: GalleryPlace, moves: Bool)

  /// A nil name takes the next free "Gallery N". With a query it is a smart gallery.
  case createGallery(name: String?, at: GalleryPlace = .end, query: String? = nil)
  /// Copies a gallery with its sections and the galleries inside it. A nil name is made of its own.
  case duplicateGallery(GalleryID, name: String?, at: GalleryPlace)
  /// The inverse of `createGallery`. The gallery is left in the trash only if it has pictures.
  case undoGallery(GalleryID)
  case renameGallery(GalleryID, String)
  case moveGallery(GalleryID, to: GalleryPlace)
  /// Nil goes back to the gallery's first picture.
  case setCover(GalleryID, PictureID?)
  case setQuery(GalleryID, String)
  /// The galleries inside it go with it, and come back with it.
  case trashGallery(GalleryID)
  case restoreGallery(GalleryID)

  /// Changes a gallery's board, and nothing in its order.
  case place(BoardChange, on: GalleryID)

  /// Stops an import of another application's library, and moves what it has added to the trash.
  case undoImport(ForeignImport.ID)
  /// It is only a part of the inverses of `undoImport`.
  case setImportState(ForeignImport.ID, ForeignImport.State)

  /// Applies all of the edits in order, or none.
  case sequence([Edit])

  /// The inverse of an edit that changed nothing.
  package static let nothing: Edit = .sequence([])

  /// Whether the edit is a step towards getting disk space back, which must work on a full disk.
  package var isTrashing: Bool {
    switch self {
    case .trash, .trashSection, .trashGallery: true
    default: false
    }
  }

  /// Whether, as an inverse, it can be refused because of the names or the nesting of galleries.
  package var dependsOnGalleries: Bool {
    switch self {
    case .renameGallery, .moveGallery: true
    case .sequence(let edits): edits.contains(where: \.dependsOnGalleries)
    default: false
    }
  }

}
