import Analysis
import Exchange
import GalleryModel
import GalleryStore
import Imaging
import Importing
import Localization
import Posix

/// The library as a command has it: the parts are wired here, and closed when the command ends.
@MainActor
final class CommandLibrary {
  let location: LibraryLocation
  let writer: LibraryWriter
  /// The thumbnail cache, whose decoders start only when they are needed.
  let thumbnails: ThumbnailCache
  let importer: Importer

  let analysis: Analysis

  private var reader: LibraryReader
  private let backups: BackupScheduler

  init(at location: LibraryLocation, model: ModelSetup) {
    self.location = location
    writer = LibraryWriter(location: location)
    thumbnails = ThumbnailCache(location: location, decoders: DecoderPool())
    analysis = Analysis(of: location, thumbnails: thumbnails, model: model)
    reader = Self.makeReader(location, analysis)
    importer = Importer(location: location, thumbnails: thumbnails, reader: reader)
    backups = BackupScheduler(location: location) {
      Console.warn(sentences(tr("No backup was made."), explainWithAdvice($0)))
    }
  }

  var rereader: Rereader {
    Rereader(location: location, writer: writer, reader: reader, thumbnails: thumbnails)
  }

  func makeJob(for id: ForeignImport.ID) -> ForeignImportJob {
    ForeignImportJob(id, importer: importer, writer: writer, reader: reader)
  }

  func makeIndexer() -> Indexer {
    analysis.makeIndexer(reading: reader, checksAllVectors: true)
  }

  /// Opens the library, or makes it if there is none. Call it only after checking the arguments.
  func open() async throws {
    do {
      try await writer.open()
    } catch {
      throw CommandError.cannotOpen(location.root, cause: error)
    }
  }

  func read<Value: Sendable>(_ work: @escaping @Sendable (Snapshot) throws -> Value) async throws
    -> Value
  {
    try await reader.run(work)
  }

  /// Closes the library, which can be opened again afterwards.
  func close() async {
    await backups.finish(hasWritten: writer.hasWritten)
    await reader.close()
    reader = Self.makeReader(location, analysis)
    do {
      try await writer.close()
    } catch {
      Console.warn(tr("The library was not closed properly."), because: error)
    }
  }

  private static func makeReader(_ location: LibraryLocation, _ analysis: Analysis) -> LibraryReader
  {
    LibraryReader(location: location, content: analysis.search) {
      Console.warn(explainWithAdvice($0))
    }
  }
}
