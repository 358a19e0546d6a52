import Glibc
import ParserChecks
import Posix

// Runs libFuzzer on the parser that SALON_FUZZ names. The last argument is the folder of its corpus.

typealias Input = @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32

@_silgen_name("LLVMFuzzerRunDriver")
func runFuzzer(
  _ count: UnsafeMutablePointer<Int32>, _ arguments: UnsafeMutableRawPointer, _ test: Input
) -> Int32

enum Chosen {
  static let parser: Parser? = Environment.path("SALON_FUZZ").flatMap {
    Parser(rawValue: $0.description)
  }
}

guard let parser = Chosen.parser, let corpus = CommandLine.arguments.last.map({ FilePath($0) })
else {
  print(Parser.allCases.map(\.rawValue).joined(separator: " "))
  exit(0)
}
if try FileSystem.isDirectory(corpus) {
  for (index, seed) in try parser.seeds().enumerated() {
    try FileSystem.replaceContents(of: corpus.appending("seed-\(index)"), with: seed)
  }
}
var (count, arguments) = (CommandLine.argc, CommandLine.unsafeArgv)
exit(
  runFuzzer(&count, &arguments) { bytes, length in
    do {
      try Chosen.parser?.check(Array(UnsafeBufferPointer(start: bytes, count: length)))
    } catch {
      fatalError("\(error)")
    }
    return 0
  })
