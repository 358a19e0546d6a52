import Glibc
import Posix

/// How the time and memory of `salon export` grow from 200 photographs to 2,000.
enum ExportBenchmark {
  private struct Cost {
    let seconds: Double
    /// The peak of the largest process, decoders included.
    let megabytes: Double
  }

  static func run(in folder: FilePath) throws {
    let salon: [String] = [
      try FileSystem.realPath(of: FilePath("/proc/self/exe")).parent.appending("salon").description,
      "--library", "\(folder.appending("library"))",
    ]
    _ = try measure([
      "vips", "perlin", "\(folder.appending("photo.jpg"))", "1200", "800", "--uchar",
      "--cell-size=8",
    ])
    let photo: [UInt8] = try FileSystem.contents(of: folder.appending("photo.jpg"))
    for count in [200, 2000] {
      // Bytes after the end of the JPEG give each copy its own hash.
      for index in 0..<count {
        try FileSystem.replaceContents(
          of: folder.appending("\(count)/\(index).jpg"), with: photo + "\(index)".utf8)
      }
      _ = try measure(salon + ["add", "\(count)", "\(folder.appending("\(count)"))"])
    }
    print(
      "\n| Export | 200 pictures | 2,000 pictures | Time ratio | Memory ratio |\n|---|---|---|---|---|"
    )
    for format in ["folder", "salon", "pdf", "html", "image"] {
      let costs: [Cost] = try [200, 2000].map { count in
        defer { FileSystem.removeOrWarn(folder.appending("out")) }
        return try measure(
          salon + [
            "export", "\(count)", "\(folder.appending("out"))", "--format", format, "--captions",
          ])
      }
      let cells: [String] =
        costs.map { "\(round($0.seconds)) s, \(Int($0.megabytes)) MB" }
        + [costs[1].seconds / costs[0].seconds, costs[1].megabytes / costs[0].megabytes].map {
          "\(round($0))"
        }
      print("| \(format) | \(cells.joined(separator: " | ")) |")
    }
  }

  private static func round(_ value: Double) -> Double { (value * 100).rounded() / 100 }

  private static func measure(_ command: [String]) throws -> Cost {
    let words: [UnsafeMutablePointer<CChar>?] =
      (["sh", "-c", "exec \"$@\" >/dev/null", "sh"] + command).map { strdup($0) } + [nil]
    defer { for word in words { free(word) } }
    var child: pid_t = 0
    var status: Int32 = 0
    var usage = rusage()
    let time: Duration = try ContinuousClock().measure {
      let failure: Int32 = posix_spawnp(&child, "sh", nil, nil, words, environ)
      guard failure == 0, wait4(child, &status, 0, &usage) == child, status == 0 else {
        throw SystemError(.start, command, code: max(failure, ECHILD))
      }
    }
    return Cost(seconds: time / .seconds(1), megabytes: Double(usage.ru_maxrss) / 1024)
  }
}
