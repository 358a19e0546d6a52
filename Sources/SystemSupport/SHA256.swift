import CNettle

package struct SHA256 {
  private var context: sha256_ctx = sha256_ctx()

  package init() {
    nettle_sha256_init(&context)
  }

  package mutating func update(_ bytes: UnsafeRawBufferPointer) {
    nettle_sha256_update(&context, bytes.count, bytes.bindMemory(to: UInt8.self).baseAddress)
  }

  /// The digest in lower-case hexadecimal.
  package mutating func finish() -> String {
    var digest: [UInt8] = Array(repeating: 0, count: Int(SHA256_DIGEST_SIZE))
    nettle_sha256_digest(&context, digest.count, &digest)
    return digest.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
  }

  /// Blocks.
  package static func hash(fileAt path: FilePath) throws -> String {
    let file: File = try File(reading: path)
    var hasher: SHA256 = SHA256()
    while case let chunk = try file.read(upTo: 1 << 18), !chunk.isEmpty {
      chunk.withUnsafeBytes { hasher.update($0) }
    }
    return hasher.finish()
  }

  package static func hash(_ bytes: [UInt8]) -> String {
    var hasher: SHA256 = SHA256()
    bytes.withUnsafeBytes { hasher.update($0) }
    return hasher.finish()
  }
}
