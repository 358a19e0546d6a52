import GalleryModel
import GalleryStore
import Glibc
import Imaging
import Importing
import Localization
import Posix

protocol Command: SendableMetatype {
  static var name: String { get }
  /// What follows the name.
  static var usage: String { get }
  static var summary: String { get }
  /// Beside `--library`.
  static var flags: [Flag] { get }

  /// False if something failed, and has been reported, while the rest was done.
  @MainActor static func run(_ context: CommandContext) async throws -> Bool
}

/// What every command starts from.
struct CommandContext {
  let arguments: ParsedArguments
  /// After the command's name.
  let words: [[UInt8]]
  let location: LibraryLocation

  /// It is opened by its first use, and closed when the command ends.
  let library: LibraryQueue
  /// Its decoders start when they are needed.
  let thumbnails: ThumbnailCache

  private let directory: FilePath

  init(_ arguments: ParsedArguments, droppingName: Bool) throws {
    self.arguments = arguments
    words = Array(arguments.words.dropFirst(droppingName ? 1 : 0))
    directory = try FileSystem.currentDirectory()
    guard arguments.values[.library] != [] else { throw UsageError(tr("--library needs a folder")) }
    let chosen: FilePath? =
      arguments.values[.library].map(FilePath.init(bytes:)) ?? Environment.path("SALON_LIBRARY")
    location =
      chosen.map { [directory] in LibraryLocation(directory: $0.resolved(against: directory)) }
      ?? LibraryLocation()
    library = LibraryQueue(location: location)
    thumbnails = ThumbnailCache(directory: location.thumbnails, decoders: DecoderPool())
  }

  var texts: [String] { words.map { String(decoding: $0, as: UTF8.self) } }

  func path(_ word: [UInt8]) -> FilePath { FilePath(bytes: word).resolved(against: directory) }

  /// `-` stands for the sources on standard input, one a line. `#` starts a comment, unless a file
  /// has that name.
  func plans(_ words: some Sequence<[UInt8]>) throws -> [ImportPlan] {
    try words.flatMap { word in
      guard word == Array("-".utf8) else { return [try plan(for: word)] }
      let input: [UInt8] = try File(descriptor: dup(STDIN_FILENO), name: tr("standard input")).read(
        upTo: Limits.textBytes + 1)
      return try SourceLines.lines(ofInput: input).flatMap(plans(onLine:))
    }
  }

  func makeImporter() -> Importer {
    Importer(location: location, thumbnails: thumbnails)
  }

  private func plans(onLine line: [UInt8]) throws -> [ImportPlan] {
    if FileSystem.exists(path(line)) { return [try plan(for: line)] }
    guard line.first != UInt8(ascii: "#") else { return [] }
    let written: [SourceReference] = SourceReference.all(inWritten: line)
    guard written.isEmpty else { return written.map(\.plan) }
    return [try plan(for: SourceLines.unwrapped(line))]
  }

  /// A file of that very name goes before any reading of it as an address.
  private func plan(for word: [UInt8]) throws -> ImportPlan {
    guard !word.isEmpty else { throw UsageError(tr("a source is empty")) }
    if FileSystem.exists(path(word)) { return SourceReference.file(path(word).uri).plan }
    let line: [UInt8] = SourceLines.first(in: word) ?? word
    if let reference = SourceReference(line) { return reference.plan }
    guard SourceReference.isMeantAsURL(line) else {
      return SourceReference.file(path(line).uri).plan
    }
    // It fails in its turn, as an address that is not valid.
    let shown = String(decoding: line, as: UTF8.self).afterAnyLogin
    return ImportPlan(candidates: [.download(shown)], source: shown)
  }

  @MainActor
  func openLibrary() async throws -> LibraryQueue {
    do { try await library.run { _ in } } catch { throw explained(error) }
    return library
  }

  func explained(_ error: any Error) -> Refusal {
    Refusal(tr("cannot open the library in \(location.root): \(advised(error))"))
  }
}

/// The error, and the way out if it is damage to the library.
func advised(_ error: any Error) -> String {
  error.isLibraryDamage ? tr("\(error); “salon check --repair” recovers it") : "\(error)"
}
