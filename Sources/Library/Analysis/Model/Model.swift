import DecoderProtocol
import GalleryStore
import Hashing
import Likeness
import Localization
import Posix
import Scheduling

/// A model whose files have been checked. Every call blocks.
package final class Model: Sendable {
  /// The start of its weights' hash. Vectors of different models have nothing in common.
  package let id: String

  // Each half of the model takes about 350 MB, so no process runs both.
  private let phrases: ModelProcesses
  private let examples: ModelProcesses
  private let indexing: ModelProcesses

  /// Files that are new to the library are tried and hashed, which takes some seconds. `stamp` is theirs.
  init(_ files: ModelFiles, stamp: String, setup: ModelSetup, library: LibraryLocation) throws {
    phrases = ModelProcesses(of: setup.program, files: files, isBackground: false, idleSeconds: 60)
    examples = ModelProcesses(of: setup.program, files: files, isBackground: false, idleSeconds: 5)
    indexing = ModelProcesses(
      of: setup.program, files: files, isBackground: setup.yieldsToOthers, idleSeconds: 5)

    let record = library.index.appending("model-" + SHA256.hash(Array(stamp.utf8)).prefix(16))
    var digests = FileSystem.exists(record) ? try Self.digests(in: record) : []
    if digests.count != 2 {
      _ = try phrases.ask(.phrase(""))
      digests = try [files.weights, files.tokenizer].map(SHA256.hash(fileAt:))
      Self.keep(digests, in: record, of: library)
    }
    id = String(digests[0].prefix(16))

    // Damage inside the weights shows only in their hash, and so only for the model that Salon knows.
    let release = setup.release
    guard try FileSystem.version(of: files.weights)?.size == release.weights.byteCount else {
      return
    }
    guard digests[0] == release.weights.sha256 else {
      throw ModelError.damaged(files.weights.description)
    }
    guard digests[1] == release.tokenizer.sha256 else {
      throw ModelError.damaged(files.tokenizer.description)
    }
  }

  /// A text that changes whenever one of the files does.
  static func stamp(of files: ModelFiles) throws -> String {
    guard FileSystem.exists(files.folder), try !FileSystem.isRegularFile(files.folder) else {
      throw ModelError.noFolder(files.folder.description)
    }
    return try [files.weights, files.tokenizer].map { path in
      guard let version = try FileSystem.version(of: path) else {
        throw ModelError.missingFile(name: path.name, folder: files.folder.description)
      }
      return "\(path) \(version.identity.inode) \(version.size) \(version.modified.attoseconds)"
    }.joined(separator: "\n")
  }

  package func embedding(ofPhrase phrase: String) throws -> Embedding {
    try phrases.ask(.phrase(phrase))
  }

  /// `isAwaited` runs it at the usual priority.
  package func vector(of miniature: Miniature, isAwaited: Bool, cancellation: Cancellation) throws
    -> [Float]
  {
    try (isAwaited ? examples : indexing).ask(
      .picture, pixels: miniature.rgb, cancellation: cancellation
    ).vector
  }

  private static func digests(in record: FilePath) throws -> [String] {
    let words = String(decoding: try FileSystem.contents(of: record), as: UTF8.self).split(
      separator: " ")
    return words.filter { $0.count == 64 && $0.allSatisfy(\.isHexDigit) }.map(String.init)
  }

  private static func keep(_ digests: [String], in record: FilePath, of library: LibraryLocation) {
    do {
      try ContentIndex.makeFolder(of: library)
      try FileSystem.replaceContents(of: record, with: Array(digests.joined(separator: " ").utf8))
    } catch {
      Console.warn(tr("The model will be checked again at its next use."), because: error)
    }
  }
}
