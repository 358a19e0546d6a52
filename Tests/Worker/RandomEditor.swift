import DragDrop
import Exchange
import GalleryFeatures
import GalleryModel
import GalleryStore
import Glibc
import Imaging
import Importing
import Localization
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
  private var live: [String] = []
  private var trashed: [String] = []
  private var ids: [String: PictureID] = [:]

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
    trashed = try Connection(to: library.location, as: .reader).read {
      try $0.pictures.all($0.pictures.trashedTiles().map(\.id)).map(\.title)
    }
    Console.print("done \(state)")
    while true {
      let (name, act) = choose(in: window, among: sources)
      Console.print("\(name) \(state)")
      act()
      try await acknowledge(in: window)
      _ = try readLive(in: window)
      Console.print("done \(state)")
    }
  }

  private var state: String {
    live.joined(separator: ",") + "|" + trashed.sorted().joined(separator: ",")
  }

  private func choose(in window: WindowModel, among sources: [String]) -> (String, () -> Void) {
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
    case 6 where !live.isEmpty:
      let format: ExportFormat = lrand48() % 2 == 0 ? .folder : .salon
      return (
        "export",
        {
          window.exporting.export(
            window.exporting.subject, as: format,
            to: self.folder.appending("out" + format.fileExtension).uri)
        }
      )
    default:
      let rest = live.filter { !some.contains($0) }
      let place = lrand48() % (rest.count + 1)
      live = rest[..<place] + some + rest[place...]
      let anchor = rest.dropFirst(place).first.flatMap { ids[$0] }
      return (
        "move",
        { window.pictures.move(chosen, in: window.navigation.contents, before: anchor?.slot) }
      )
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

  /// The gallery's titles as they are on disk. It notes their IDs.
  private func readLive(in window: WindowModel) throws -> [String] {
    let pictures = try Connection(to: library.location, as: .reader).read {
      try $0.pictures.all(in: window.navigation.home)
    }
    ids = Dictionary(uniqueKeysWithValues: pictures.map { ($0.title, $0.id) })
    return pictures.map(\.title)
  }
}
