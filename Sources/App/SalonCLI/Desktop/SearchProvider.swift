import GLibBridge
import GalleryModel
import GalleryStore
import Imaging
import Localization
import Messages
import Posix
import Scheduling

/// Answers GNOME Shell's search, with no window. D-Bus starts it, and it ends when the questions stop.
///
/// It only reads, and leaves the search model alone, since the Shell asks about every word that anyone types.
@MainActor
final class SearchProvider {
  private static let idleTime: Duration = .seconds(20)
  /// The Shell shows five results, and counts the others.
  private nonisolated static let mostResults: Int = 100
  /// Shorter words are in nearly every title, and the index cannot look them up.
  private static let fewestBytes: Int = 3

  private let library: PassiveLibrary
  private let thumbnails: ThumbnailCache

  init(location: LibraryLocation) {
    library = PassiveLibrary(location: location)
    thumbnails = ThumbnailCache(location: location, decoders: DecoderPool())
  }

  func run() async throws {
    let (calls, sender) = AsyncThrowingStream.makeStream(of: ShellSearchBus.Call.self)
    Task {
      do {
        try await BlockingQueue(width: 1).run { _ in
          try ShellSearchBus.serve(as: Installation.applicationID + ".SearchProvider") {
            sender.yield($0)
          }
        }
      } catch {
        sender.finish(throwing: error)
      }
    }
    func startTimer() -> Task<Void, any Error> {
      Task {
        try await Task.sleep(for: Self.idleTime)
        sender.finish()
      }
    }
    var timer = startTimer()
    for try await call in calls {
      timer.cancel()
      try await answer(call)
      timer = startTimer()
    }
    await library.close()
  }

  private func answer(_ call: ShellSearchBus.Call) async throws {
    switch call.kind {
    case .search(let terms): call.answer(ids: await search(terms.joined(separator: " ")))
    case .describe(let ids): call.answer(entries: await describe(ids))
    case .openResult(let id, let timestamp):
      try await openWindow(.show, id, for: call, at: timestamp)
    case .openSearch(let terms, let timestamp):
      try await openWindow(.find, terms.joined(separator: " "), for: call, at: timestamp)
    }
  }

  private func search(_ text: String) async -> [String] {
    let query = Query(text)
    guard text.utf8.count >= Self.fewestBytes, query.problems.isEmpty else { return [] }
    return await library.list { snapshot in
      try snapshot.find(in: .results(query)).tiles.prefix(Self.mostResults).map {
        "\($0.id.rawValue)"
      }
    }
  }

  /// The Shell wants an entry for every ID, even for a picture that has gone since the search.
  private func describe(_ ids: [String]) async -> [ShellSearchBus.Entry] {
    let found = await library.list { [thumbnails] snapshot in
      let tree = GalleryTree(try snapshot.galleries.allWithoutCovers())
      return try snapshot.pictures.all(ids.compactMap { Int64($0).map(PictureID.init) }).map {
        picture in
        let icon = picture.original.map { thumbnails.path(of: $0) }
        return (
          id: "\(picture.id.rawValue)", title: picture.title,
          gallery: tree.path(of: picture.gallery),
          icon: icon.flatMap { FileSystem.exists($0) ? $0 : nil }
        )
      }
    }
    return ids.map { id in
      let picture = found.first { $0.id == id }
      let title = (picture?.title ?? "").withoutControlCharacters.shortened(to: 100)
      return ShellSearchBus.Entry(
        id: id, name: title.isEmpty ? tr("Untitled") : title,
        description: (picture?.gallery ?? "").withoutControlCharacters.shortened(to: 100),
        icon: picture?.icon)
    }
  }

  /// This process becomes the window, since a child might be ended with the service.
  private func openWindow(
    _ flag: Flag, _ value: String, for call: ShellSearchBus.Call, at timestamp: UInt32
  )
    async throws
  {
    try call.answer()
    await library.close()
    try Relaunch.become(
      arguments: library.arguments + ["--\(flag.rawValue)=\(value)"],
      variables: ["DESKTOP_STARTUP_ID": "_TIME\(timestamp)"])
  }
}
