import DragDrop
import GalleryModel
import GalleryStore
import Localization
import Posix
import Scheduling

/// What one drag or copy gives to other applications.
///
/// Receivers move and edit the files that they are given, so they get copies, made when they first
/// ask. They may open them much later, so the copies are kept for a week.
@MainActor
final class HandOut {
  private nonisolated static let lifetime: Duration = .seconds(7 * 24 * 3600)

  private let session: LibrarySession
  private let directory: FilePath
  private var names: FileNames = FileNames()
  private var paths: [PictureID: FilePath] = [:]
  /// One copy at a time: a receiver may ask twice before the first answer is ready.
  private let copying: BlockingQueue = BlockingQueue(width: 1)

  init(session: LibrarySession) {
    self.session = session
    directory = session.location.handOuts.appending(FileSystem.uniqueName())
  }

  nonisolated static func removeOld(in location: LibraryLocation) throws {
    try FileSystem.removeEntries(of: location.handOuts, olderThan: lifetime)
  }

  /// A picture as a file. If its `original` is given, also as bytes: in its own type and as PNG.
  func provider(for id: PictureID, withBytesOf original: Original?) -> ItemProvider {
    let provider = ItemProvider()
    provider.register(ItemProvider.uriListType) {
      try await self.reporting {
        try await self.file(for: id).map { Array("\($0.uri)\r\n".utf8) } ?? []
      }
    }
    guard let original else { return provider }
    let path: FilePath = session.location.path(of: original)
    provider.register(original.facts.format.mimeType) {
      try await self.reporting {
        try await BlockingQueue.files.run { _ in try FileSystem.contents(of: path) }
      }
    }
    if original.facts.format != .png {
      provider.register(PictureFormat.png.mimeType) { [decoders = session.thumbnails.decoders] in
        try await self.reporting { try await decoders.decode(path, .png, priority: .visible).bytes }
      }
    }
    return provider
  }

  /// A gallery as a folder of numbered pictures.
  func provider(for gallery: Gallery) -> ItemProvider {
    let provider = ItemProvider()
    let folder: FilePath = directory.appending(FileNames.stem(for: gallery.name))
    provider.register(ItemProvider.uriListType) { [self, location = session.location] in
      try await reporting {
        let pictures: [Picture] = try await session.library.run { try $0.pictures(in: gallery.id) }
        try await copying.run { _ in try Self.copy(pictures, from: location, to: folder) }
        return Array("\(folder.uri)\r\n".utf8)
      }
    }
    return provider
  }

  private nonisolated static func copy(
    _ pictures: [Picture], from location: LibraryLocation, to folder: FilePath
  ) throws {
    try FileSystem.makeDirectories(folder)
    let ready: [(title: String, original: Original)] = pictures.compactMap { picture in
      picture.original.map { (picture.title, $0) }
    }
    for (index, (title, original)) in ready.enumerated() {
      let path: FilePath = folder.appending(
        FileNames.numbered(
          index + 1, of: ready.count, title: title,
          fileExtension: original.facts.format.fileExtension))
      if !FileSystem.exists(path) { try FileSystem.copy(location.path(of: original), to: path) }
    }
  }

  /// Nil for a picture that has not arrived.
  func file(for id: PictureID) async throws -> FilePath? {
    guard let picture = try await session.details.load([id]).first, let original = picture.original
    else { return nil }
    let path: FilePath =
      paths[id]
      ?? directory.appending(
        names.take(picture.title, fileExtension: original.facts.format.fileExtension))
    paths[id] = path
    try await copying.run { [source = session.location.path(of: original), directory] _ in
      // An earlier receiver may have moved it away.
      guard !FileSystem.exists(path) else { return }
      try FileSystem.makeDirectories(directory)
      try FileSystem.copy(source, to: path)
    }
    return path
  }

  /// The receiver is told of a failure too, but seldom passes it on.
  private func reporting(_ load: () async throws -> [UInt8]) async throws -> [UInt8] {
    do {
      return try await load()
    } catch {
      session.notify(Notice(tr("The picture could not be handed over"), because: error))
      throw error
    }
  }
}
