import GalleryStore
import Localization
import Messages
import Posix
import Scheduling

/// A library as a search or a completion reads it in passing. It is never made, upgraded or repaired.
@MainActor
final class PassiveLibrary {
  private let reader: LibraryReader

  init(location: LibraryLocation) {
    reader = LibraryReader(location: location) { _ in }
  }

  /// What names this library on a command line.
  var arguments: [String] {
    reader.location == LibraryLocation() ? [] : ["--library=\(reader.location.root)"]
  }

  /// Gives nothing if there is no library, or if it cannot be read, which is said on standard error.
  func list<Item: Sendable>(_ read: @escaping @Sendable (Snapshot) throws -> [Item]) async -> [Item]
  {
    guard FileSystem.exists(reader.location.database) else { return [] }
    do {
      return try await reader.run(read)
    } catch {
      Console.warn(explain(error))
      return []
    }
  }

  func close() async {
    await reader.close()
  }
}
