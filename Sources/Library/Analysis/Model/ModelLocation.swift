import DecoderProtocol
import GLibBridge
import Posix

/// Where the model is. All of a user's libraries share it. Every method blocks.
package struct ModelLocation: Sendable {
  /// Ends the name of a file that is still being downloaded.
  static let partialSuffix: String = ".part"

  /// The folder that `--model` or the environment names, which goes before any other.
  package let named: FilePath?
  /// Salon's own folder: for a download, and for the note of a folder that the user has chosen. It lies
  /// beside the library, whose backups it would swell, and not in the cache, which gets emptied.
  package let home: FilePath

  package init(named: FilePath?, home: FilePath = Machine.dataDirectory.appending("salon-model")) {
    self.named = named
    self.home = home
  }

  private var choice: FilePath { home.appending("chosen-folder") }

  /// Nil if the user has no model.
  package func folder() throws -> FilePath? {
    if let named { return named }
    if FileSystem.exists(choice) { return FilePath(bytes: try FileSystem.contents(of: choice)) }
    return FileSystem.exists(ModelFiles(in: home).weights) ? home : nil
  }

  /// How much of the weights a stopped download has left.
  package func partialBytes() throws -> Int {
    try FileSystem.version(of: home.appending(ModelFiles.weightsName + Self.partialSuffix))?.size
      ?? 0
  }

  /// Nil goes back to the download.
  package func choose(_ folder: FilePath?) throws {
    guard let folder, folder != home else { return try FileSystem.remove(choice) }
    try FileSystem.replaceContents(of: choice, with: folder.bytes)
  }

  /// Deletes a download, whole or not, and forgets a chosen folder without touching it.
  package func remove() throws {
    for name in [ModelFiles.weightsName, ModelFiles.tokenizerName] {
      try FileSystem.remove(home.appending(name))
      try FileSystem.remove(home.appending(name + Self.partialSuffix))
    }
    try choose(nil)
    if try FileSystem.entries(of: home).isEmpty { try FileSystem.remove(home) }
  }
}
