import DragDrop
import GalleryModel
import GalleryStore
import Imaging
import Importing
import Localization
import Messages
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
  private var paths: [PictureID: (image: AdjustedImage, path: FilePath)] = [:]
  /// Whether adjusted pictures go as their untouched files, and not as they are seen.
  private let givesOriginals: Bool
  /// One copy at a time: a receiver may ask twice before the first answer is ready.
  private let copying: BlockingQueue = BlockingQueue(width: 1)
  private var runningLoads: Int = 0
  private var hasToldOfUnadjusted: Bool = false
  private var slowWatch: Task<Void, any Error>?

  private var location: LibraryLocation { reader.location }

  init(
    reader: LibraryReader, decoders: DecoderPool, portal: PortalTransfers, notices: Inbox<Notice>,
    givesOriginals: Bool
  ) {
    self.givesOriginals = givesOriginals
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
      try await self.file(for: id)?.uriList ?? []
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
  func provider(forBytesOf image: AdjustedImage) -> ItemProvider {
    let provider = ItemProvider()
    let path = location.path(of: image.original)
    let format = image.encodedFormat ?? image.facts.format
    // The bytes would be held in memory, so a video goes only as its poster.
    if format.isKnown, !format.isVideo {
      register(format.mimeType, in: provider) { [decoders] in
        if let adjusted = try await FileConverter(
          path, as: image, decoders: decoders, priority: .visible
        ).adjustedFile() {
          return adjusted
        }
        return try await BlockingQueue.files.run { _ in try FileSystem.contents(of: path) }
      }
    }
    if format != .png {
      register(PictureFormat.png.mimeType, in: provider) { [decoders] in
        try await decoders.decode(path, .png, as: image, priority: .visible)
          .bytes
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
    register(ItemProvider.uriListType, in: provider) { [self] in
      let ready = try await reader.run(read).compactMap { picture in
        picture.image.map { (picture.title, $0) }
      }
      try await copying.run { [location] _ in try location.makeDirectory(folder) }
      for (index, (title, image)) in ready.enumerated() {
        let stem = FileNames.numberedStem(index + 1, of: ready.count, title: title)
        try await write(image, to: folder.appending("\(stem).\(image.fileExtension)"))
      }
      return folder.uriList
    }
    return provider
  }

  /// Nil for a picture that has not arrived.
  func file(for id: PictureID) async throws -> FilePath? {
    guard let picture = try await reader.run({ try $0.pictures[id] }), var image = picture.image
    else { return nil }
    if givesOriginals { image.adjustments = .unchanged }
    if paths[id]?.image != image {
      paths[id] = (
        image, directory.appending(names.take(picture.title, fileExtension: image.fileExtension))
      )

    }
    guard let path = paths[id]?.path else { return nil }
    try await write(image, to: path)
    return path
  }

  /// An earlier receiver may have moved the copy away, and then it is made again.
  private func write(_ image: AdjustedImage, to path: FilePath) async throws {
    guard try await !copying.run({ _ in FileSystem.exists(path) }) else { return }
    if image.leavesUnadjusted, !hasToldOfUnadjusted {
      hasToldOfUnadjusted = true
      notices.post(Notice(AdjustedImage.unadjustedRemark))
    }
    let source = location.path(of: image.original)
    let adjusted = try await FileConverter(
      source, as: image, decoders: decoders, priority: .visible
    ).adjustedFile()
    try await copying.run { [location] _ in
      guard !FileSystem.exists(path) else { return }
      try location.makeDirectory(path.parent)
      // File managers keep a file's permissions. Here its folder keeps it private.
      guard let adjusted else { return try FileSystem.copy(source, to: path, permissions: .usual) }
      try HandOutFolder(location: location).write(adjusted, madeOf: image.original, to: path)
    }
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

}

extension FilePath {
  /// The path as a drag's list of files.
  var uriList: [UInt8] { Array("\(uri)\r\n".utf8) }
}
