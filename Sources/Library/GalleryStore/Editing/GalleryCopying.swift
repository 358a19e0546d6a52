import GalleryModel
import Localization

/// The edits that make a gallery of pictures that are in another.
struct GalleryCopying {
  let library: Transaction

  func duplicate(_ id: GalleryID, named name: String?, at place: GalleryPlace) throws -> Effect {
    var copies: [GalleryID: GalleryID] = [:]
    var steps: [Effect] = []
    let tree = try library.galleries.tree()
    for gallery in tree.subtree(of: id) {
      let isRoot = gallery.id == id
      let (copy, creation) = try library.galleryEdits.create(
        named: isRoot ? name ?? tr("\(gallery.name) (copy)") : gallery.name,
        at: isRoot ? place : GalleryPlace(in: gallery.parent.flatMap { copies[$0] }),
        query: gallery.query)
      copies[gallery.id] = copy
      steps += [creation, try copyContents(of: gallery, to: copy)]
    }
    try pointQueries(at: copies, of: tree)
    return Effect(inverse: Effect(steps).inverse, gallery: copies[id])
  }

  func makeGallery(of id: SectionID, at place: GalleryPlace, moves: Bool) throws -> Effect {
    guard let section = try library.sections[id] else { return Effect() }
    let ids = try library.order.pictures(in: section)
    let (gallery, creation) = try library.galleryEdits.create(named: section.name, at: place)
    let destination = Destination(gallery)
    let filling: Edit =
      moves
      ? .sequence([.move(ids, to: destination), .dissolveSection(id)])
      : .copy(ids, to: destination, allowsDuplicates: true)
    return Effect([creation, try library.apply(filling)])
  }

  /// Makes the smart galleries among the copies look in the copies of the galleries that they named.
  private func pointQueries(at copies: [GalleryID: GalleryID], of before: GalleryTree) throws {
    let after = try library.galleries.tree()
    for (original, copy) in copies {
      guard let query = before[original]?.query else { continue }
      let new = QueryToken.rewriting(.in, in: query) { name in
        let meant = before.queried(by: name)
        return meant.count == 1 ? copies[meant[0].id].map(after.path) ?? name : name
      }
      try library.galleries.setQuery(new, of: copy)
    }
  }

  /// The headings and the board need no undoing, since they are hidden with their gallery.
  private func copyContents(of gallery: Gallery, to copy: GalleryID) throws -> Effect {
    let list = try library.order.tiles(in: gallery.id, folding: false)
    var copies: [PictureID] = []
    var counterparts: [BoardKey: BoardKey] = [:]
    func append(_ range: Range<Int>) throws {
      let ids = try list.tiles[range].map(\.id).filter {
        try library.pictures.original(of: $0) != nil
      }
      let made = try library.contentEdits.copy(ids, to: copy, before: nil, allowsDuplicates: true)
      if let index = gallery.chosenCover.flatMap(ids.firstIndex) {
        try library.galleries.setCover(made.pictures[index], of: copy)
      }
      copies += made.pictures
      for (id, new) in zip(ids, made.pictures) { counterparts[.picture(id)] = .picture(new) }
    }
    try append(0..<(list.headings.first?.index ?? list.tiles.count))
    for (number, heading) in list.headings.enumerated() {
      let made = try library.sectionEdits.add(named: heading.section.name, to: copy, before: nil)
      counterparts[.frame(heading.section.id)] = made.section.map(BoardKey.frame)
      try append(list.range(ofHeading: number))
    }
    try library.boardEdits.copy(from: gallery.id, to: copy) {
      gallery.isSmart ? $0 : counterparts[$0]
    }
    return Effect(inverse: copies.isEmpty ? .nothing : .undoCopies(copies))
  }
}
