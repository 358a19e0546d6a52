import Hashing
import Posix
import TestSupport
import Testing

struct SecureDownloadTests {
  /// Debian's list of trusted certificates, which is replaced for the one command.
  static let trusted = "/etc/ssl/certs/ca-certificates.crt"

  @Test(.enabled { try await SmallDisk.isAvailable() && FileSystem.exists(FilePath(trusted)) })
  func aTrustedCertificateServesItsOwnHostOnly() async throws {
    var salon = try SalonCommand()
    let server = try await SecureServer()
    try server.files.write("a.png", Pictures.png(1))
    salon.prefix =
      ["unshare"] + SmallDisk.namespace
      + ["sh", "-c", #"mount --bind "$0" \#(Self.trusted) && exec "$@""#, "\(server.certificate)"]
    let outcome = try await salon.run(
      "add", "G", server.url("/a.png"), server.url("/a.png", host: "localhost"))
    #expect(outcome.errors.contains("The certificate of localhost cannot be trusted"))
    #expect(try await salon.pictures("G").map(\.sha256) == [SHA256.hash(Pictures.png(1))])
    withExtendedLifetime(server) {}
  }
}
