import Boards
import GalleryModel
import GalleryStore

/// The pictures of an export in their order, with the sections and galleries that they lie in.
package struct ExportContents: Sendable {
  package let name: String
  /// All of them, loaded or not.
  package private(set) var pictures: [Picture] = []
  /// Those that have pixels.
  package private(set) var items: [ExportItem] = []
  /// Set to have a picture or a PDF show the gallery's board.
  package var board: BoardScene?
  /// Only a document has one.
  private(set) var outline: DocumentOutline?
  private var cover: PictureID?
  private var headingCount: Int = 0

  init(named name: String) {
    self.name = name
  }

  /// Reads what an export in this format needs. `own` are all of a gallery's pictures or some of them, or
  /// else come from no one gallery. With `nested`, those of the galleries inside follow them.
  package init(
    _ own: [Picture], named name: String, in gallery: GalleryID?, nested: Bool,
    for format: ExportFormat,
    from library: Snapshot
  ) throws {
    self.init(named: name)
    try append(own, of: gallery, named: name, under: [], from: library)
    guard let gallery else { return }
    cover = try library.galleries[gallery]?.chosenCover
    if format == .salon {
      outline = try DocumentOutline(of: gallery, own: own, isWhole: nested, in: library)
    }
    guard nested else { return }
    var paths: [GalleryID?: [ExportGroup.Heading]] = [:]
    for inner in try library.galleries.tree().subtree(of: gallery).dropFirst() {
      let path = paths[inner.parent, default: []] + [heading(inner.name)]
      paths[inner.id] = path
      try append(
        library.pictures.all(in: inner.id), of: inner.id, named: inner.name, under: path,
        from: library)
    }
  }

  /// Whether most of the pictures are photographs, as their formats tell.
  var isPhotographic: Bool {
    let drawn = items.count {
      [.png, .gif, .svg, .bmp, .ico, .kra, .ora].contains($0.image.facts.format)
    }
    return 2 * drawn <= items.count
  }

  /// The gallery's own cover if that is among the items, and else the first that is no blank page.
  var coverIndex: Int {
    items.firstIndex { $0.picture.id == cover } ?? items.firstIndex { !$0.isBlankPage } ?? 0
  }

  /// The outermost headings that have any pictures.
  var topHeadings: [ExportGroup.Heading] {
    items.runs.compactMap { run in
      let headings = items.headings(before: run.lowerBound)
      return headings.startIndex == 0 ? headings.first : nil
    }
  }

  mutating func append(_ picture: Picture, in group: ExportGroup, metadata: Metadata) {
    pictures.append(picture)
    if let image = picture.image {
      items.append(ExportItem(picture, image: image, in: group, metadata: metadata))
    }
  }

  func removing(_ ids: some Collection<PictureID>) -> ExportContents {
    guard !ids.isEmpty else { return self }
    let gone = Set(ids)
    var rest = self
    rest.pictures.removeAll { gone.contains($0.id) }
    rest.items.removeAll { gone.contains($0.picture.id) }
    return rest
  }

  private mutating func heading(_ name: String) -> ExportGroup.Heading {
    headingCount += 1
    return ExportGroup.Heading(id: headingCount, name: name)
  }

  private mutating func append(
    _ added: [Picture], of gallery: GalleryID?, named name: String,
    under path: [ExportGroup.Heading],
    from library: Snapshot
  ) throws {
    let loose = ExportGroup(path: path, gallery: name, section: "")
    var groups: [SectionID?: ExportGroup] = [:]
    for section in try gallery.map(library.sections.all) ?? [] {
      groups[section.id] = ExportGroup(
        path: path + [heading(section.name)], gallery: name, section: section.name)
    }

    for picture in added {
      let metadata = try picture.original.map { try library.metadata[$0] }
      let section = groups.isEmpty ? nil : try library.sections.section(of: picture.id)
      append(picture, in: groups[section?.id] ?? loose, metadata: metadata ?? Metadata())
    }
  }
}
