import Posix

/// An HTTPS server on a free loopback port, with a certificate of its own making. It prefers HTTP/2 to
/// a client that offers it, but speaks only HTTP/1.
package struct SecureServer {
  /// What it serves.
  package let files: Scratch
  package var certificate: FilePath { files["certificate.pem"] }

  private let program: Program
  private let port: Substring

  package init() async throws {
    files = try Scratch()
    let folder = ["-C", "\(files.path)", "openssl"]
    let keys = ["key.pem", "certificate.pem"]
    try await Program.succeed(
      "env",
      folder + [
        "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
        "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", keys[0], "-out",
        keys[1],
      ])
    program = try Program(
      "env",
      folder + [
        "s_server", "-WWW", "-accept", "127.0.0.1:0", "-key", keys[0], "-cert", keys[1], "-alpn",
        "h2,http/1.1",
      ])
    port = try await eventually("the TLS server") { [program] in
      try program.output().firstMatch(of: /ACCEPT 127.0.0.1:(\d+)\n/)?.1
    }
  }

  package func url(_ path: String, host: String = "127.0.0.1") -> String {
    "https://\(host):\(port)\(path)"
  }
}
