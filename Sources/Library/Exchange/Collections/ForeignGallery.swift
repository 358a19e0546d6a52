import GalleryModel
import GalleryStore
import Importing
import Texts

/// A gallery as a file describes it.
package struct ForeignGallery: Sendable {
  package struct Entry: Sendable {
    package var plan: ImportPlan
    /// Nil leaves the title to the import.
    package var title: String?
    package var note: String = ""
    package var marks: Marks = Marks()
    package var adjustments: Adjustments = .unchanged
    /// The placeholder's shape, until the picture has been measured.
    package var aspectRatio: Float?
    var placement: Placement?
  }

  struct Section: Sendable {
    let name: String
    /// The index of the entry that the heading stands in front of.
    let start: Int
    let isFolded: Bool
    let frame: Placement?
  }

  package var name: String
  /// Whether the other application had it among its deleted galleries.
  package var isDeleted: Bool = false
  package var entries: [Entry] = []
  /// The index of an earlier gallery of the same collection, which this one lies inside.
  var parent: Int?
  var sections: [Section] = []
  /// The index of an entry.
  var cover: Int?
  var query: String?
  /// Those of its board.
  var notes: [Placement] = []
  /// An order that the entries are still to be put in.
  var order: CatalogOrder?

  init(name: String, plans: [ImportPlan] = []) {
    self.name = name
    entries = plans.map { Entry(plan: $0) }
  }
}

extension ForeignGallery {
  /// The galleries for a folder and the folders inside it. Those without any picture are left out.
  /// Throws if the folder itself could not be opened.
  package static func tree(of expansion: FolderExpansion) throws -> [ForeignGallery] {
    if expansion.walked.isEmpty, let failure = expansion.failures.first { throw failure }
    var galleries: [ForeignGallery] = []
    var indices: [Int: Int] = [:]
    for (number, folder) in expansion.walked.enumerated() where number == 0 || folder.holdsPictures
    {
      var gallery = ForeignGallery(name: folder.name, plans: folder.plans)
      gallery.parent = folder.parent.flatMap { indices[$0] }
      indices[number] = galleries.count
      galleries.append(gallery)
    }
    return galleries
  }

  /// Makes the galleries, with a `loading` row for each picture. The effect's gallery is the first
  /// that is not in the trash. Galleries that would lie too deep go on the deepest level.
  package static func save(
    _ galleries: [ForeignGallery], at place: GalleryPlace = .end, in library: Transaction
  ) throws -> Effect {
    let outerLevels = try place.parent.map { try library.galleries.tree().depth(of: $0) + 1 } ?? 0
    var steps: [Effect] = []
    var firstLive: GalleryID?
    // For each gallery so far, where the galleries inside it go, and how many levels lie above those.
    var insides: [(place: GalleryPlace, levels: Int)] = []
    for gallery in galleries {
      let home = gallery.parent.map { insides[$0] } ?? (place: place, levels: outerLevels)
      let query = try gallery.query.map { try local($0, below: firstLive, in: library) }
      let creation = try library.apply(
        .createGallery(name: usable(gallery.name), at: home.place, query: query))
      guard let id = creation.gallery else { throw LibraryError.galleryGone }
      let hasRoom = home.levels + 1 < Limits.galleryDepth
      insides.append(hasRoom ? (GalleryPlace(in: id), home.levels + 1) : home)
      steps.append(creation)
      try library.boardEdits.add(notes: gallery.notes, on: id)
      if gallery.query == nil { steps.append(try gallery.fill(id, in: library)) }
      if gallery.isDeleted {
        steps.append(try library.apply(.trashGallery(id)))
      } else {
        firstLive = firstLive ?? id
      }
    }
    var effect = Effect(steps)
    effect.gallery = firstLive
    return effect
  }

  /// A document's query, with the path that its own gallery has been given.
  private static func local(_ query: String, below root: GalleryID?, in library: Snapshot) throws
    -> String
  {
    guard let root else { return query }
    let path = try library.galleries.tree().path(of: root)
    return QueryToken.rewriting(.in, in: query) { name in
      let isOwn = name == Manifest.ownPath || name.hasPrefix(Manifest.ownPath + "/")
      return isOwn ? path + name.dropFirst(Manifest.ownPath.count) : name
    }
  }

  /// Nil for a blank name, which leaves the naming to the library.
  static func usable(_ name: String) -> String? {
    let line = name.asOneLine
    guard !line.isEmpty else { return nil }
    return line.utf8.count <= TextLimit.galleryName.bytes ? line : line.shortened(to: 255)
  }

  /// The headings and the cover need no undoing, since they are hidden with their gallery.
  private func fill(_ id: GalleryID, in library: Transaction) throws -> Effect {
    let adding = try library.apply(.add(entries.map { try $0.arrival() }, to: Destination(id)))
    for section in sections {
      let destination = Destination(id, before: adding.pictures.dropFirst(section.start).first)
      let made = try library.apply(.addSection(name: Self.usable(section.name), at: destination))
      guard let heading = made.section else { continue }
      try library.sectionEdits.setFolded(section.isFolded, [heading])
      if let frame = section.frame { try library.boardEdits.pin([.frame(heading): frame], on: id) }
    }
    if let cover { try library.apply(.setCover(id, adding.pictures[cover])) }
    return adding
  }
}

extension ForeignGallery.Entry {
  /// The file's own texts are kept whole, even those that are longer than a user may type.
  func arrival() throws -> Arrival {
    var arrival = try plan.arrival()
    let automatic = arrival.texts
    if let title = title?.asOneLine, !title.isEmpty { arrival.texts.title = title }
    arrival.texts.note = note
    arrival.isDescribed = arrival.texts != automatic
    arrival.marks = marks
    arrival.marks.tags = marks.tags.map(\.asTagName).filter { !$0.isEmpty }
    arrival.adjustments = adjustments
    arrival.placement = placement
    arrival.aspectRatio = aspectRatio ?? arrival.aspectRatio
    return arrival
  }
}
