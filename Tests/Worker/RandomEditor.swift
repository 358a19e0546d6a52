import Exchange
import GalleryFeatures
import GalleryModel
import GalleryStore
import Glibc
import Imaging
import Importing
import Posix

/// Makes random edits through the window's own session. Before each it prints `NAME STATE`, with the
/// state that plain arrays predict, and once Salon has reported it done, `done STATE`.
@MainActor
final class RandomEditor {
  private let session: LibrarySession
  private let folder: FilePath
  private var live: [String] = []
  private var trashed: [String] = []
  private var ids: [String: PictureID] = [:]
  private var notices: [Notice] = []

  /// The folder holds the pictures in `sources`, and gets the exports.
  init(_ location: LibraryLocation, folder: FilePath, seed: Int) {
    session = LibrarySession(location: location, decoders: DecoderPool())
    self.folder = folder
    srand48(seed)
    session.notify = { [unowned self] in notices.append($0) }
  }

  func run() async throws {
    try await session.open()
    let grid = Grid(session: session, gallery: session.galleries[0].id)
    let sources = try FileSystem.entries(of: folder.appending("sources")).map {
      String($0.name.dropLast(4))
    }.sorted()
    try await acknowledge()
    (live, trashed) = try read(grid)
    Console.print("done \(state)")
    while true {
      let (name, act) = choose(in: grid, among: sources)
      Console.print("\(name) \(state)")
      act()
      try await acknowledge()
      _ = try read(grid)
      Console.print("done \(state)")
    }
  }

  private var state: String {
    live.joined(separator: ",") + "|" + trashed.sorted().joined(separator: ",")
  }

  private func choose(in grid: Grid, among sources: [String]) -> (String, () -> Void) {
    let unused = sources.filter { !live.contains($0) && !trashed.contains($0) }
    let some = live.filter { _ in lrand48() % 5 == 0 }
    let chosen = some.compactMap { ids[$0] }
    switch lrand48() % 10 {
    case 0..<2 where !unused.isEmpty:
      let new = unused.prefix(1 + lrand48() % 4)
      live += new
      return (
        "import",
        {
          grid.add(
            new.map { SourceReference.file(self.folder.appending("sources/\($0).png").uri).plan })
        }
      )
    case 2..<4:
      live.removeAll(where: some.contains)
      trashed += some
      return ("trash", { self.session.trash(chosen) })
    case 4..<6:
      trashed = []
      return ("empty", { self.session.deleteForever(.everything) })
    case 6 where !live.isEmpty:
      let format: ExportFormat = lrand48() % 2 == 0 ? .folder : .salon
      return (
        "export",
        {
          self.session.exports.export(
            Exports.Subject(of: grid), as: format,
            to: self.folder.appending("out" + format.fileExtension))
        }
      )
    default:
      let rest = live.filter { !some.contains($0) }
      let place = lrand48() % (rest.count + 1)
      live = rest[..<place] + some + rest[place...]
      let anchor = rest.dropFirst(place).first.flatMap { ids[$0] }
      return ("move", { self.session.move(chosen, in: grid.contents, before: anchor?.slot) })
    }
  }

  /// What a user takes for done: no spinner, no progress, and Ctrl+S's answer.
  private func acknowledge() async throws {
    while session.imports.isBusy || session.exports.progress != nil {
      try await Task.sleep(for: .milliseconds(1))
    }
    session.confirmSaved()
    while !notices.contains(where: {
      $0.text.hasPrefix("Everything is saved") || !$0.problems.isEmpty
    }) {
      try await Task.sleep(for: .milliseconds(1))
    }
    if let problem = notices.flatMap(\.problems).first { throw Refusal(problem) }
    notices = []
  }

  private func read(_ grid: Grid) throws -> ([String], [String]) {
    let library = try Library(at: session.location)
    let pictures = try library.pictures(in: grid.home)
    ids = Dictionary(uniqueKeysWithValues: pictures.map { ($0.title, $0.id) })
    return (
      pictures.map(\.title), try library.pictures(library.trashedTiles().map(\.id)).map(\.title)
    )
  }
}
