import Glibc

package enum Environment {
  /// Nil if the variable is unset or empty.
  package static func path(_ name: String) -> FilePath? {
    getenv(name).map { FilePath(cString: $0) }.flatMap { $0.bytes.isEmpty ? nil : $0 }
  }
}
