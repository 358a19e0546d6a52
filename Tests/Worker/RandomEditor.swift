import DragDrop
import Exchange
import GalleryFeatures
import GalleryModel
import GalleryStore
import Glibc
import Imaging
import Importing
import Localization
import PixelGeometry
import Posix

/// Makes random edits through the window's own models. Before each it prints `NAME STATE`, with the
/// state that plain arrays predict, and once Salon has reported it done, `done STATE`.
@MainActor
final class RandomEditor {
  private struct Problem: Error, Explainable {
    let explanation: String
  }

  private let library: LibraryModel
  private let folder: FilePath
  /// The titles of the pictures, and of the headings, which start with §.
  private var live: [String] = []
  private var trashed: [String] = []
  private var ids: [String: PictureID] = [:]
  private var sections: [String: Section] = [:]
  private var marks: [String: Marks] = [:]
  /// `@` for a picture that is turned, `+` for one on the shelf, and `^` for one placed on the board.
  private var signs: [String: Set<Character>] = [:]
  private var hasNestedGallery: Bool = false
  /// What an undo would bring back, if the last edit was a move, a sort or a trashing.
  private var undone: (live: [String], trashed: [String])?

  /// The folder holds the pictures in `sources`, and gets the exports.
  init(_ location: LibraryLocation, folder: FilePath, seed: Int) {
    library = LibraryModel(
      location: location, thumbnails: ThumbnailCache(location: location, decoders: DecoderPool()),
      router: DragDropRouter())
    self.folder = folder
    srand48(seed)

  }

  func run() async throws {
    try await library.open()
    let window = WindowModel(library: library, gallery: library.galleries.live[0].id)
    let sources = try FileSystem.entries(of: folder.appending("sources")).map {
      String($0.name.dropLast(4))
    }.sorted()
    try await acknowledge(in: window)
    live = try readLive(in: window)
    hasNestedGallery = library.galleries.live.count > 1
    trashed = try Connection(to: library.location, as: .reader).read {
      try $0.pictures.all($0.pictures.trashedTiles().map(\.id)).map(\.title)
    }
    Console.print("done \(state)")
    while true {
      let before = (live: live, trashed: trashed)
      let (name, act) = choose(in: window, among: sources)
      undone = ["move", "sort", "trash"].contains(name) && before != (live, trashed) ? before : nil
      Console.print("\(name) \(state)")
      act()
      try await acknowledge(in: window)
      Console.print("done \(state)")
      _ = try readLive(in: window)
    }
  }

  private var state: String {
    let entries = live.map { title in
      let own = marks[title] ?? Marks()
      return title + String(repeating: "*", count: own.stars) + own.tags.map { "#" + $0 }.joined()
        + String((signs[title] ?? []).sorted())
    }
    return (entries + (hasNestedGallery ? [">"] : [])).joined(separator: ",") + "|"
      + trashed.sorted().joined(separator: ",")
  }

  private func choose(in window: WindowModel, among sources: [String]) -> (String, () -> Void) {
    let unused = sources.filter { !live.contains($0) && !trashed.contains($0) }
    let some = live.filter { ids[$0] != nil && lrand48() % 5 == 0 }
    let chosen = some.compactMap { ids[$0] }
    if let undone, lrand48() % 4 == 0 {
      (live, trashed) = undone
      return ("undo", { window.history.step(.undo) })
    }
    switch lrand48() % 18 {
    case 11...13 where !some.isEmpty:
      return toggleSign(of: some[0], in: window)
    case 14:
      live = reversedWithinSections
      return (
        "sort",
        {
          window.selection.clear()
          window.selectionCommands.sort(by: .reverse)
        }
      )
    case 0..<2 where !unused.isEmpty:
      let new = unused.prefix(1 + lrand48() % 4)
      live += new
      for title in new { (marks[title], signs[title]) = (nil, nil) }
      return (
        "import",
        {
          window.adding.add(
            new.map { SourceReference.file(self.folder.appending("sources/\($0).png").uri).plan })
        }
      )
    case 2..<4:
      live.removeAll(where: some.contains)
      trashed += some
      return ("trash", { window.pictures.trash(chosen) })
    case 4..<6:
      trashed = []
      return ("empty", { window.trash.deleteForever(.everything) })
    case 7...8 where !some.isEmpty:
      let (stars, tag) = (lrand48() % 6, "t\(lrand48() % 3)")
      for title in some {
        marks[title] = Marks(stars: stars, tags: Set((marks[title]?.tags ?? []) + [tag]).sorted())
      }
      window.navigation.reveal(chosen, in: window.navigation.home)
      return ("mark", { window.marks.markSelectionInPlace([.stars(stars), .tag(tag)]) })
    case 9 where !some.isEmpty: return ("section", changeSections(in: window, gathering: some))
    case 10:
      hasNestedGallery.toggle()
      if let nested = library.galleries.live.dropFirst().first {
        return ("nest", { window.galleries.trash(nested.id) })
      }
      return ("nest", { window.galleries.create(in: window.navigation.home) { _ in } })
    case 6 where !ids.isEmpty:
      let format: ExportFormat = lrand48() % 2 == 0 ? .folder : .salon
      return (
        "export",
        {
          let sheet = window.exporting.makeSheet(format: format)
          sheet.export(to: self.folder.appending("out" + sheet.settings.fileExtension).uri)
        }
      )
    default:
      let rest = live.filter { !some.contains($0) }
      let place = lrand48() % (rest.count + 1)
      live = rest[..<place] + some + rest[place...]
      let anchor = rest.dropFirst(place).first.flatMap { ids[$0]?.slot ?? sections[$0]?.id.slot }
      return (
        "move",
        { window.pictures.move(chosen, in: window.navigation.contents, before: anchor) }
      )
    }
  }

  private var reversedWithinSections: [String] {
    var runs: [[String]] = [[]]
    for title in live {
      if sections[title] == nil {
        runs[runs.count - 1].insert(title, at: 0)
      } else {
        runs += [[title], []]
      }
    }
    return runs.flatMap { $0 }
  }

  /// Turns a picture, shelves it or places it on the board, or takes that back.
  private func toggleSign(of title: String, in window: WindowModel) -> (String, () -> Void) {
    guard let id = ids[title] else { preconditionFailure("\(title) is no picture") }
    let sign = Array("@+^")[lrand48() % 3]
    let hadSign = signs[title]?.contains(sign) == true
    signs[title, default: []].formSymmetricDifference([sign])
    let placement = hadSign ? nil : Placement(x: 0, y: 0, size: 100)
    let (name, edit): (String, Edit) =
      switch sign {
      case "@": ("turn", .adjust([id], hadSign ? .revert : .turn(Orientation(exif: 6))))
      case "+": ("shelve", hadSign ? .unshelve([id]) : .shelve([id]))
      default: ("place", .place([.picture(id): placement], on: window.navigation.home))
      }
    return (
      name,
      { [writer = library.writer] in
        writer.write(
          LibraryWriter.Options(), { try $0.apply(edit) },
          then: { if case .failure(let error) = $0 { Console.warn(explain(error)) } })
      }
    )
  }

  /// Gathers pictures in a new section, or trashes the first section with its pictures.
  private func changeSections(in window: WindowModel, gathering titles: [String]) -> () -> Void {
    func end(after index: Int) -> Int {
      live[(index + 1)...].firstIndex { sections[$0] != nil } ?? live.count
    }
    if sections.count > 2, let start = live.firstIndex(where: { sections[$0] != nil }),
      let section = sections[live[start]]
    {
      trashed += live[start + 1..<end(after: start)]
      live.removeSubrange(start..<end(after: start))
      return { window.sections.trash(section) }
    }
    let heading = "§\(lrand48())"
    let place = titles.first.flatMap(live.firstIndex).map(end) ?? live.count
    live =
      live[..<place].filter { !titles.contains($0) } + [heading] + titles
      + live[place...].filter { !titles.contains($0) }
    window.navigation.reveal(titles.compactMap { ids[$0] }, in: window.navigation.home)
    return {
      window.prompting.groupSelection()
      window.prompting.type(heading)
      window.prompting.submit()
    }
  }

  /// What a user takes for done: no spinner, no progress, and Ctrl+S's answer.
  private func acknowledge(in window: WindowModel) async throws {
    while window.adding.isBusy || library.exports.progress != nil
      || !window.navigation.contents.isLoaded
    {
      try await Task.sleep(for: .milliseconds(1))
    }
    window.history.confirmSaved()
    while true {
      let notices = window.notices.takeAll() + library.notices.takeAll()
      if let problem = notices.flatMap(\.problems).first { throw Problem(explanation: problem) }
      if let damage = library.health.damage.takeAll().first { throw damage }
      if let displacement = library.health.displacement { throw displacement }
      if notices.contains(where: { $0.text.hasPrefix("Everything is saved") }) { return }
      try await Task.sleep(for: .milliseconds(1))
    }
  }

  /// The gallery's titles and headings as they are on disk. It notes their IDs and marks.
  private func readLive(in window: WindowModel) throws -> [String] {
    let gallery = window.navigation.home
    let (pictures, headings) = try Connection(to: library.location, as: .reader).read {
      (try $0.pictures.all(in: gallery), try $0.order.tiles(in: gallery, folding: false).headings)
    }
    let (shelved, placed) = try Connection(to: library.location, as: .reader).read {
      (try $0.pictures.shelvedTiles().map(\.id), try $0.placements.all(on: gallery))
    }
    for picture in pictures {
      let states = [
        picture.adjustments != .unchanged, shelved.contains(picture.id),
        placed[.picture(picture.id)] != nil,
      ]
      marks[picture.title] = picture.marks
      signs[picture.title] = Set(zip("@+^", states).filter(\.1).map(\.0))
    }
    ids = Dictionary(uniqueKeysWithValues: pictures.map { ($0.title, $0.id) })

    sections = Dictionary(uniqueKeysWithValues: headings.map { ($0.section.name, $0.section) })
    var titles = pictures.map(\.title)
    for heading in headings.reversed() { titles.insert(heading.section.name, at: heading.index) }
    return titles
  }
}
