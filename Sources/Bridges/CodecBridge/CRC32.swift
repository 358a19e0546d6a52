import CZlib

/// The checksum of a PNG chunk.
package func crc32(of bytes: [UInt8]) -> Int {
  Int(crc32_z(0, bytes, bytes.count))
}
