import GalleryModel
import GalleryStore
import Localization
import Posix
import Scheduling

/// Prints galleries, sections, tags and pictures, for people or as JSON. Scripts rely on the JSON
/// fields: add to them, but never rename or remove one.
@MainActor
struct Listing {
  /// How many pictures are read at a time.
  private nonisolated static let pageLength: Int = 1000

  private let isJSON: Bool
  private let library: CommandLibrary

  init(_ arguments: Arguments, in library: CommandLibrary) {
    isJSON = arguments.has(.json)
    self.library = library
  }

  func printNothing() { print(rows: []) }

  /// A smart gallery's count is that of its results.
  func print(_ galleries: [Gallery]) async throws {
    let rows = try await library.read { snapshot in
      let tree = GalleryTree(try snapshot.galleries.allWithoutCovers())
      return try galleries.map { gallery in
        let count =
          gallery.isSmart ? try snapshot.find(in: .gallery(gallery.id)).tiles.count : gallery.count
        return (gallery: gallery, path: tree.path(of: gallery.id), count: count)
      }
    }
    print(
      rows: rows.map { gallery, path, count in
        let record: JSONValue.Fields = [
          ("count", .number(count)), ("cover", .number(gallery.cover.map { Int($0.rawValue) })),
          ("id", .number(Int(gallery.id.rawValue))), ("name", .text(gallery.name)),
          ("parent", .number(gallery.parent.map { Int($0.rawValue) })), ("path", .text(path)),
          ("query", .text(gallery.query)),
        ]
        return (count, path, record)
      })
  }

  func print(_ sections: [Section]) async throws {
    let counts = try await library.read { try sections.map($0.sections.pictureCount) }
    print(
      rows: zip(counts, sections).map {
        (
          $0, $1.name,
          [("count", .number($0)), ("folded", .truth($1.isFolded)), ("name", .text($1.name))]
        )
      })
  }

  func print(_ tags: [Tag]) {
    print(
      rows: tags.map {
        ($0.count, $0.name, [("count", .number($0.count)), ("name", .text($0.name))])
      })
  }

  /// Reads each page of pictures while it prints the one before, and holds no snapshot open meanwhile, since the
  /// reader of a pipe may take hours. `duplicates` is the list of groups that the pictures come from.
  func print(
    _ ids: [PictureID], namingGalleries: Bool = false, groupedAs duplicates: TileList? = nil
  ) async throws {
    let memberships = duplicates.map(Self.memberships) ?? [:]
    let tree = GalleryTree(try await library.read { try $0.galleries.allWithoutCovers() })
    var printer = ListPrinter(
      isJSON: isJSON, largestNumber: Int(ids.lazy.map(\.rawValue).max() ?? 0))
    var page = try await library.read {
      try Self.read(ids.prefix(Self.pageLength), memberships, from: $0)
    }
    for start in stride(from: 0, to: ids.count, by: Self.pageLength) where !Console.hasLostOutput {
      let following = ids.dropFirst(start + Self.pageLength).prefix(Self.pageLength)
      async let next = library.read { try Self.read(following, memberships, from: $0) }
      if isJSON { try await prepareThumbnails(of: page) }
      printer = await printed(page, with: printer, tree: tree, namingGalleries: namingGalleries)
      page = try await next
    }
    printer.finish()
  }

  private nonisolated static func read(
    _ ids: ArraySlice<PictureID>, _ memberships: [PictureID: ListedPicture.Membership],
    from library: Snapshot
  ) throws -> [ListedPicture] {
    let pictures = try library.pictures.all(ids)
    let divided = try Set(pictures.map(\.gallery)).filter(library.sections.hasAny)
    return try pictures.map {
      let section = divided.contains($0.gallery) ? try library.sections.section(of: $0.id) : nil
      return ListedPicture(picture: $0, section: section?.name, membership: memberships[$0.id])
    }
  }

  private nonisolated func printed(
    _ page: [ListedPicture], with given: ListPrinter, tree: GalleryTree, namingGalleries: Bool
  ) async -> ListPrinter {
    var printer = given
    let (location, thumbnails) = (library.location, library.thumbnails)
    func record(of listed: ListedPicture) -> JSONValue.Fields {
      let picture = listed.picture
      let thumbnail = picture.image.map { thumbnails.path(of: $0) }
      return listed.record(
        in: tree[picture.gallery]?.name, file: picture.original.map(location.path(of:)),
        thumbnail: thumbnail.flatMap { FileSystem.exists($0) ? $0 : nil })
    }
    for listed in page {
      printer.add(
        number: Int(listed.picture.id.rawValue),
        text: listed.text(in: namingGalleries ? tree.path(of: listed.picture.gallery) : nil),
        record: record(of: listed))
    }
    printer.flush()
    return printer
  }

  private static func memberships(in list: TileList) -> [PictureID: ListedPicture.Membership] {
    var memberships: [PictureID: ListedPicture.Membership] = [:]
    for number in list.headings.indices {
      for tile in list.tiles[list.range(ofHeading: number)] {
        memberships[tile.id] = ListedPicture.Membership(
          group: number + 1, isSame: !list.probableCopies.contains(tile.id))
      }
    }
    return memberships
  }

  /// The window turns thumbnails as it draws them, so those of adjusted pictures may not exist yet.
  private nonisolated func prepareThumbnails(of page: [ListedPicture]) async throws {
    let (thumbnails, location) = (library.thumbnails, library.location)
    let adjusted = page.filter { $0.picture.adjustments != .unchanged }.compactMap(\.picture.image)
    _ = try await adjusted.mapConcurrently { image in
      do {
        try await thumbnails.prepare(adjusted: image, in: location.path(of: image.original))
      } catch {
        Console.warn(tr("A thumbnail was not made."), because: error)
      }
    }
  }

  private func print(rows: [(number: Int, text: String, record: JSONValue.Fields)]) {
    var printer = ListPrinter(isJSON: isJSON, largestNumber: rows.map(\.number).max() ?? 0)
    for row in rows { printer.add(number: row.number, text: row.text, record: row.record) }
    printer.finish()
  }
}
