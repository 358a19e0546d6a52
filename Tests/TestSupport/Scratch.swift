import Foundation
import Posix

/// A folder that is removed with the test.
package final class Scratch: Sendable {
  package let path: FilePath

  package init() throws {
    path = FilePath(NSTemporaryDirectory()).appending("salon-test-" + FileSystem.uniqueName())
    try FileSystem.makeDirectories(path)
  }

  deinit {
    FileSystem.removeOrWarn(path)
  }

  package subscript(name: String) -> FilePath { path.appending(name) }

  @discardableResult
  package func write(_ name: String, _ bytes: some Sequence<UInt8>) throws -> FilePath {
    try FileSystem.replaceContents(of: self[name], with: Array(bytes))
    return self[name]
  }
}

package enum Project {
  package static let root = FilePath(#filePath).parent.parent.parent

  /// The decoder that was built with the tests, or the one that `SALON_DECODER` names.
  package static let decoder =
    ProcessInfo.processInfo.environment["SALON_DECODER"].map { FilePath($0) }
    ?? program("salon-decoder")

  /// One of the small files that `Tests/ImagingTests/Fixtures/make` describes.
  package static func fixture(_ name: String) -> FilePath {
    root.appending("Tests/ImagingTests/Fixtures/\(name)")
  }

  /// A program that was built with the tests.
  package static func program(_ name: String) -> FilePath {
    FilePath(Bundle.main.bundlePath).appending(name)
  }
}
