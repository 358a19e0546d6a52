import GalleryModel
import GalleryStore

/// What a document holds beside its pictures: a gallery's sections, cover and board, and the galleries
/// inside it.
struct DocumentOutline: Sendable {

  /// The document's own gallery first.
  private var galleries: [(gallery: Gallery, list: TileList)] = []
  private var boards: [GalleryID: [BoardKey: Placement]] = [:]
  private let isWhole: Bool
  private let chosenCount: Int

  private let tree: GalleryTree

  /// `own` is the pictures to write, which unless the gallery `isWhole` are only some of its own. If they
  /// no longer stand in that order, they are written without sections.
  init(of id: GalleryID, own: [Picture], isWhole: Bool, in library: Snapshot) throws {
    self.isWhole = isWhole
    chosenCount = own.count
    tree = try library.galleries.tree()
    let subtree = tree.subtree(of: id)
    for gallery in isWhole ? subtree : subtree.prefix(1) {
      var list =
        try gallery.id == id
        ? Self.list(of: own.map(\.id), in: gallery, library)
        : library.order.tiles(in: gallery.id, folding: false)
      for (number, section) in zip(list.headings.indices, try library.sections.all(in: gallery.id))
      {
        list.headings[number].section = section
      }

      galleries.append((gallery, list))
      boards[gallery.id] = try library.placements.all(on: gallery.id)

    }
  }

  /// The manifest for those of the pictures that are written. A smart gallery's results are written as a plain one.
  func manifest(named name: String, entries: [PictureID: Manifest.Entry]) -> Manifest? {
    guard let root = galleries.first else { return nil }
    var own = describe(root.gallery, root.list, entries: entries)
    own.name = name
    own.query = nil
    var indices: [GalleryID: Int] = [:]
    var nested: [Manifest.Gallery] = []
    for (gallery, list) in galleries.dropFirst() {
      var described = describe(gallery, list, entries: entries)
      described.parent = gallery.parent.flatMap { indices[$0] }
      indices[gallery.id] = nested.count
      nested.append(described)
    }
    return Manifest(own: own, nested: nested)
  }

  private static func list(of ids: [PictureID], in gallery: Gallery, _ library: Snapshot) throws
    -> TileList
  {
    var list = TileList(
      ids.map { Tile(id: $0, aspectRatio: 1, isLoading: false, averageColor: nil) })
    guard try library.pictures.ids(among: Set(ids), in: gallery.id) == ids else { return list }
    var homes = try ids.map { try library.sections.section(of: $0)?.id }.drop { $0 == nil }
    for section in try library.sections.all(in: gallery.id) {
      list.headings.append(TileList.Heading(section: section, index: homes.startIndex))
      homes = homes.drop { $0 == section.id }
    }
    return list
  }

  private func describe(_ gallery: Gallery, _ list: TileList, entries: [PictureID: Manifest.Entry])
    -> Manifest.Gallery
  {
    let written: (Range<Int>) -> [PictureID] = { range in
      list.tiles[range].map(\.id).filter { entries[$0] != nil }
    }
    var ids = written(0..<(list.headings.first?.index ?? list.tiles.count))
    let board = boards[gallery.id] ?? [:]
    var sections: [Manifest.Section] = []
    for (number, heading) in list.headings.enumerated() {
      let members = written(list.range(ofHeading: number))
      guard isWhole || !members.isEmpty else { continue }
      let section = heading.section
      sections.append(
        Manifest.Section(
          name: section.name, start: ids.count, folded: section.isFolded ? true : nil,
          board: board[.frame(section.id)].map(BoardEntry.init)))
      ids += members
    }
    let pictures = ids.compactMap { id in
      var entry = entries[id]
      entry?.board = board[.picture(id)].map(BoardEntry.init)
      return entry
    }
    // A note is about its surroundings, and may be private, so it does not go with a choice of pictures.
    let hasAllPictures = isWhole || chosenCount == gallery.count
    let notes = board.filter(\.key.isNote).values.sorted {
      ($0.layer, $0.y, $0.x) < ($1.layer, $1.y, $1.x)
    }
    return Manifest.Gallery(
      name: gallery.name, pictures: pictures, sections: sections.isEmpty ? nil : sections,
      cover: gallery.chosenCover.flatMap(ids.firstIndex), query: gallery.query.map(portable),
      notes: notes.isEmpty || !hasAllPictures ? nil : notes.map(BoardEntry.init))
  }

  /// A query in which the document's galleries are named from `Manifest.ownPath` down, so that it still
  /// finds them under another name.
  private func portable(_ query: String) -> String {
    guard let root = galleries.first?.gallery.id else { return query }
    return QueryToken.rewriting(.in, in: query) { name in
      let meant = tree.queried(by: name)
      guard meant.count == 1, tree.isWithin(meant[0].id, root) else { return name }
      return Manifest.ownPath + tree.path(of: meant[0].id).dropFirst(tree.path(of: root).count)
    }
  }
}
