import Glibc
import Texts

/// A path as the kernel sees it: bytes, which need not be UTF-8.
package struct FilePath: Hashable, Sendable, CustomStringConvertible {
  package let bytes: [UInt8]

  private static let slash: UInt8 = UInt8(ascii: "/")

  package init(bytes: some Sequence<UInt8>) {
    self.bytes = Array(bytes)
  }

  package init(_ text: String) {
    bytes = Array(text.utf8)
  }

  package init(cString: UnsafePointer<CChar>) {
    bytes = UnsafeRawBufferPointer(start: cString, count: strlen(cString)).map { $0 }
  }

  /// The path for people to read. Bytes that are not UTF-8 become replacement characters.
  package var description: String { String(decoding: bytes, as: UTF8.self) }

  package var isAbsolute: Bool { bytes.first == Self.slash }

  package var name: String {
    String(decoding: bytes.split(separator: Self.slash).last ?? [Self.slash], as: UTF8.self)
  }

  package var parent: FilePath {
    guard let end = bytes.lastIndex(of: Self.slash) else { return FilePath(".") }
    return FilePath(bytes: bytes[..<max(end, 1)])
  }

  package func appending(_ path: FilePath) -> FilePath {
    FilePath(bytes: bytes + (bytes.last == Self.slash ? [] : [Self.slash]) + path.bytes)
  }

  package func appending(_ name: String) -> FilePath { appending(FilePath(name)) }

  package func resolved(against directory: FilePath) -> FilePath {
    isAbsolute ? self : directory.appending(self)
  }

  package func isInside(_ directory: FilePath) -> Bool {
    bytes.starts(with: directory.appending("").bytes)
  }

  /// The `file:` URI of an absolute path.
  package var uri: String {
    "file://" + PercentEncoding.encode(bytes, keeping: "/-._~")
  }

  package func withCString<Result>(_ body: (UnsafePointer<CChar>) throws -> Result) rethrows
    -> Result
  {
    try body(bytes.map(CChar.init(truncatingIfNeeded:)) + [0])
  }
}
