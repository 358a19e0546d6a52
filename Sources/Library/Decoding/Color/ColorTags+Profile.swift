import CodecBridge

extension ColorTags {
  /// The HDR colour space that an ICC profile names in its `cicp` tag. Its own curves stop at the
  /// brightest HDR white, and so would show the picture dark.
  init?(hdrProfile bytes: [UInt8]) {
    let profile = MappedFile(copying: bytes)
    let entries = (0..<min(profile.bigEndian(128, 4), 100)).map { 132 + 12 * $0 }
    guard let entry = entries.first(where: { profile.fourLetters(at: $0) == "cicp" }) else {
      return nil
    }
    let codes = profile.bigEndian(entry + 4, 4) + 8
    self.init(
      primariesCode: profile.bigEndian(codes, 1), transferCode: profile.bigEndian(codes + 1, 1))
    guard isHDR else { return nil }
  }
}
