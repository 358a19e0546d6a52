import CodecBridge
import Posix

/// Skims each JPEG of a folder, in turns with libjpeg's decoding of it at an eighth of its size.
enum SkimBenchmark {
  /// Prints the milliseconds of each for one file, and the largest difference between their samples.
  static func run(in folder: FilePath) throws {
    try Image.startLibrary(threads: 1, cachedOperations: 0)
    var (skimming, decoding) = (Samples(), Samples())
    var difference = 0
    for path in try FileSystem.entries(of: folder) where path.name.hasSuffix(".jpg") {
      let file = MappedFile(copying: try FileSystem.contents(of: path))
      let start = ContinuousClock.now
      guard let skimmed = try JPEGCodec.skim(file) else { continue }
      let middle = ContinuousClock.now
      let decoded = try JPEGCodec.decode(file, eighths: 1)
      decoding.add(middle.duration(to: .now))
      skimming.add(start.duration(to: middle))
      difference = try zip(skimmed.pixels(), decoded.pixels()).reduce(difference) {
        max($0, abs(Int($1.0) - Int($1.1)))
      }
    }
    print(skimming.percentile(0.5), decoding.percentile(0.5), difference)
  }
}
