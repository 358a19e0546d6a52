import CCrypto
import Posix

/// A running SHA-256 hash. It uses libcrypto, which is twice as fast as Nettle on processors without
/// SHA instructions (3.3 s against 6.6 s for 200 photos).
package final class SHA256 {
  private static let digestLength: Int = 32

  private let context: OpaquePointer? = EVP_MD_CTX_new()

  package init() {
    Self.require(EVP_DigestInit_ex(context, EVP_sha256(), nil))
  }

  deinit {
    EVP_MD_CTX_free(context)
  }

  package func update(_ bytes: ArraySlice<UInt8>) {
    Self.require(bytes.withUnsafeBytes { EVP_DigestUpdate(context, $0.baseAddress, $0.count) })
  }

  /// The digest in lower-case hexadecimal.
  package func finish() -> String {
    var digest = [UInt8](repeating: 0, count: Self.digestLength)
    Self.require(EVP_DigestFinal_ex(context, &digest, nil))
    return digest.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
  }

  /// A file's hash. The call blocks while it reads the whole file.
  package static func hash(fileAt path: FilePath) throws -> String {
    let file = try File(reading: path)
    let hasher = SHA256()
    while case let chunk = try file.read(upTo: 1 << 18), !chunk.isEmpty {
      hasher.update(chunk[...])
    }
    return hasher.finish()
  }

  package static func hash(_ bytes: [UInt8]) -> String {
    let hasher = SHA256()
    hasher.update(bytes[...])
    return hasher.finish()
  }

  /// libcrypto fails only without memory or without SHA-256. A wrong hash must never name a file.
  private static func require(_ status: Int32) {
    precondition(status == 1, "libcrypto cannot compute SHA-256")
  }
}
