import CodecBridge
import Posix
import TestSupport
import Testing

/// The skimmer is held against libjpeg.
struct SkimmingTests {
  static let library = Result { try Image.startLibrary(threads: 1, cachedOperations: 0) }

  let scratch: Scratch

  init() throws {
    try Self.library.get()
    scratch = try Scratch()
  }

  /// Coloured noise on stripes, of a size that fills no whole blocks. `options` are those of `cjpeg`.
  func jpeg(_ options: String) async throws -> [UInt8] {
    var random = Seeded(1)
    let samples = (0..<3 * 203 * 117).map {
      UInt8(($0 / 3 % 203 / 5 + $0 % 3) % 3 * 90 + random.below(70))
    }
    let source = try scratch.write("a.ppm", Array("P6 203 117 255\n".utf8) + samples)
    let arguments = options.split(separator: " ").map(String.init) + ["\(source)"]
    return try await Program.succeed("cjpeg", arguments).bytes
  }

  /// The largest difference between their samples, or nil if the file is not skimmed.
  func difference(in bytes: [UInt8]) throws -> Int? {
    let file = MappedFile(copying: bytes)
    guard let skimmed = try JPEGCodec.skim(file) else { return nil }
    let decoded = try JPEGCodec.decode(file, eighths: 1)
    try #require(skimmed.size == decoded.size)
    return try zip(skimmed.pixels(), decoded.pixels()).map { abs(Int($0) - Int($1)) }.max()
  }

  @Test(
    arguments: ["1x1", "2x1", "1x2", "2x2"],
    ["-quality 100", "-quality 30", "-optimize", "-restart 1", "-restart 3B"])
  func itGivesLibjpegsPixels(sampling: String, options: String) async throws {
    #expect(try #require(difference(in: await jpeg("-sample \(sampling) \(options)"))) <= 2)
  }

  @Test(arguments: ["-progressive", "-arithmetic", "-grayscale", "-rgb", "-sample 4x1"])
  func itLeavesOtherKindsToLibjpeg(options: String) async throws {
    #expect(try difference(in: await jpeg(options)) == nil)
  }

  /// `difference` throws for a file that is skimmed although libjpeg refuses it.
  @Test(arguments: ["-sample 2x2 -quality 95", "-sample 2x1 -restart 2B -optimize"])
  func itPassesNoDamageThatLibjpegRefuses(options: String) async throws {
    let whole = try await jpeg(options)
    var random = Seeded(2)
    var refusals = 0
    for _ in 0..<400 {
      var bytes = whole
      let place = random.below(bytes.count)
      bytes.replaceSubrange(
        place..<min(place + random.below(40), bytes.count),
        with: (0..<random.below(4)).map { _ in random.pick([0xFF, 0, 0xD1, 0x55]) })
      if try difference(in: bytes) == nil { refusals += 1 }
    }
    #expect((1..<400).contains(refusals))
    for missing in [4, 40, whole.count / 2] {
      #expect(try difference(in: whole.dropLast(missing)) == nil)
    }
  }
}
