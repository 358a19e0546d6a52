import Glibc

extension CommandLine {
  /// The arguments after the program's name, as bytes, since a file's name need not be UTF-8.
  package static var argumentBytes: [[UInt8]] {
    (1..<Int(argc)).compactMap { index in unsafeArgv[index].map { FilePath(cString: $0).bytes } }
  }
}
