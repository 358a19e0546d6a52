import DragDrop
import GalleryModel
import GalleryStore
import Imaging
import Importing
import Localization
import Posix
import Scheduling
import Texts

/// What one drag or copy gives to other applications. Receivers move and edit the files that they are
/// given, so they get copies, which are made when they first ask.
@MainActor
final class HandOut {
  /// After this long, the user is told why the receiver does not answer yet.
  private static let patience: Duration = .milliseconds(700)

  private let reader: LibraryReader
  private let decoders: DecoderPool
  private let portal: PortalTransfers
  private let notices: Inbox<Notice>
  private let directory: FilePath
  private var names: FileNames = FileNames()
  private var paths: [PictureID: FilePath] = [:]
  /// One copy at a time: a receiver may ask twice before the first answer is ready.
  private let copying: BlockingQueue = BlockingQueue(width: 1)
  private var runningLoads: Int = 0
  private var slowWatch: Task<Void, any Error>?

  private var location: LibraryLocation { reader.location }

  init(
    reader: LibraryReader, decoders: DecoderPool, portal: PortalTransfers, notices: Inbox<Notice>
  ) {
    self.reader = reader
    self.decoders = decoders
    self.portal = portal
    self.notices = notices
    directory = reader.location.handOuts.appending(FileSystem.uniqueName())
  }

  static func notice(of error: any Error) -> Notice {
    Notice(tr("The picture could not be handed over."), because: error)
  }

  /// A picture as a file. Its pixels are not offered beside it, because Nautilus prefers them, and
  /// then saves a nameless PNG.
  func provider(for id: PictureID) -> ItemProvider {
    let provider = ItemProvider()
    register(ItemProvider.uriListType, in: provider) {
      try await self.file(for: id).map(Self.uriList) ?? []
    }
    return provider
  }

  /// Offers the files to sandboxed applications too. `ids` is asked when one of them reads.
  func offerThroughPortal(in provider: ItemProvider, ids: @escaping @MainActor () -> [PictureID]) {
    guard portal.isAvailable else { return }
    for type in OfferType.portalKeys {
      register(type, in: provider) {
        var files: [FilePath] = []
        for id in ids() {
          if let file = try await self.file(for: id) { files.append(file) }
        }
        return try await Array(self.portal.key(for: files).utf8)
      }
    }
  }

  /// A picture as bytes: in its own type, and as PNG.
  func provider(forBytesOf original: Original) -> ItemProvider {
    let provider = ItemProvider()
    let path = location.path(of: original)
    // The bytes would be held in memory, so a video goes only as its poster.
    if original.facts.format.isKnown, !original.facts.format.isVideo {
      register(original.facts.format.mimeType, in: provider) {
        try await BlockingQueue.files.run { _ in try FileSystem.contents(of: path) }
      }
    }
    if original.facts.format != .png {
      register(PictureFormat.png.mimeType, in: provider) { [decoders] in
        try await decoders.decode(path, .png, priority: .visible).bytes
      }
    }
    return provider
  }

  /// A folder of numbered pictures, which are read when a receiver asks.
  func folderProvider(
    named name: String, of read: @escaping @Sendable (Snapshot) throws -> [Picture]
  ) -> ItemProvider {
    let provider = ItemProvider()
    let folder = directory.appending(FileNames.stem(for: name))
    register(ItemProvider.uriListType, in: provider) { [reader, copying, location] in
      let pictures = try await reader.run(read)
      try await copying.run { _ in try Self.copy(pictures, from: location, to: folder) }
      return Self.uriList(of: folder)
    }
    return provider
  }

  /// Nil for a picture that has not arrived.
  func file(for id: PictureID) async throws -> FilePath? {
    guard let picture = try await reader.run({ try $0.pictures[id] }),
      let original = picture.original
    else { return nil }
    let path =
      paths[id]
      ?? directory.appending(names.take(picture.title, fileExtension: original.fileExtension))
    paths[id] = path
    try await copying.run { [location] _ in
      try Self.copyUnlessThere(original, from: location, to: path)
    }
    return path
  }

  /// A failure is reported here too, since the receiver seldom passes it on.
  private func register(
    _ type: String, in provider: ItemProvider, load: @escaping @MainActor () async throws -> [UInt8]
  ) {
    provider.register(type) { [self] in
      runningLoads += 1
      defer { runningLoads -= 1 }
      watchForSlowness()
      do {
        return try await load()
      } catch {
        notices.post(Self.notice(of: error))
        throw error
      }
    }
  }

  /// A receiver accepts a drag only once it has the files, and a release before that drops nothing.
  private func watchForSlowness() {
    guard slowWatch == nil else { return }
    slowWatch = Task { [weak self] in
      try await Task.sleep(for: Self.patience)
      guard let self, runningLoads > 0 else { return }
      notices.post(
        Notice(tr("Making copies. The other application takes them once they are ready.")))
    }
  }

  private nonisolated static func uriList(of path: FilePath) -> [UInt8] {
    Array("\(path.uri)\r\n".utf8)
  }

  private nonisolated static func copy(
    _ pictures: [Picture], from location: LibraryLocation, to folder: FilePath
  ) throws {
    try location.makeDirectory(folder)
    let ready = pictures.compactMap { picture in picture.original.map { (picture.title, $0) } }
    for (index, (title, original)) in ready.enumerated() {
      let name = FileNames.numbered(
        index + 1, of: ready.count, title: title, fileExtension: original.fileExtension)
      try copyUnlessThere(original, from: location, to: folder.appending(name))
    }
  }

  /// An earlier receiver may have moved the copy away, and then it is made again.
  private nonisolated static func copyUnlessThere(
    _ original: Original, from location: LibraryLocation, to path: FilePath
  ) throws {
    guard !FileSystem.exists(path) else { return }
    try location.makeDirectory(path.parent)
    // File managers keep a file's permissions. Here its folder keeps it private.
    try FileSystem.copy(location.path(of: original), to: path, permissions: .usual)
  }
}
