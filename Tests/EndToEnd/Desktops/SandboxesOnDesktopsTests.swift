import DragDrop
import Hashing
import Posix
import TestSupport
import Testing

@MainActor
@Suite(.enabled(if: !Backend.desktops.isEmpty, "run make test-desktops"))
struct SandboxesOnDesktopsTests {
  @Test(arguments: Backend.desktops)
  func aFlatpakGivesAndGetsFilesThatItCannotOtherwiseSee(backend: Backend) async throws {
    let desktop = try await Desktop.showing("AB", on: backend)
    let id = "app.salon.Peer"
    let maker = Project.root.appending("Tests/Desktops/make-flatpak").description
    let arguments = [id, "\(Project.program("salon-peer"))", "\(desktop.home["flatpak"])"]
    try await Program.succeed(maker, arguments, environment: desktop.salon.environment)
    // Inside the sandbox this file is /var/data/P.png, which does not exist outside it.
    try desktop.files("P", in: ".var/app/\(id)/data")
    let peer = try desktop.launch("flatpak", ["run", id, "/var/data/P.png"])
    try await desktop.display.place("^peer", at: Desktop.otherFrame)

    try await desktop.drag(from: Desktop.otherFrame.center, to: Desktop.emptySpace)
    try await desktop.expect("ABP")
    try await desktop.drag(from: Desktop.emptySpace, to: Point(x: 600, y: 150))
    try await desktop.expectSelected("ABP")
    try await desktop.dragOut(from: desktop.center("A"), to: Desktop.otherFrame.center)
    let arrived = try await desktop.lines(from: peer, count: 4).dropFirst()
    #expect(arrived.allSatisfy { $0.contains("/doc/") })
    #expect(
      arrived.map { FilePath($0).name }
        == "ABP".map { "\($0).png \(SHA256.hash(Desktop.picture($0)))" })
    try await desktop.quitSalon()
  }

  /// The application is a script whose desktop file says that it is a Snap. The portal is real.
  @Test(arguments: Backend.desktops.prefix(1))
  func openWithGivesASnapAPathInThePortal(backend: Backend) async throws {
    let desktop = try await Desktop(backend)
    let script = try desktop.home.write("viewer.sh", "sha256sum \"$1\" >$HOME/opened".utf8)
    try desktop.home.write(
      ".local/share/applications/viewer.desktop",
      """
      [Desktop Entry]
      Type=Application
      Name=Viewer
      Exec=sh \(script) %f
      MimeType=image/png;
      X-SnapInstanceName=viewer
      """.utf8)
    try desktop.home.write(
      ".config/mimeapps.list", "[Added Associations]\nimage/png=viewer.desktop\n".utf8)
    try await desktop.add("A")
    try await desktop.openSalon()
    try await desktop.click(desktop.center("A"))
    try await desktop.expectSelected("A")
    try desktop.activate("open-with")
    try await desktop.hear("View All")
    let opened = try await desktop.wait(for: "the opened file") { () -> String? in
      try await desktop.display.press("Return")
      try await Task.sleep(for: .seconds(1))
      guard FileSystem.exists(desktop.home["opened"]) else { return nil }
      return String(decoding: try FileSystem.contents(of: desktop.home["opened"]), as: UTF8.self)
    }
    #expect(opened.hasPrefix(SHA256.hash(Desktop.picture("A"))))
    #expect(opened.contains("/doc/") && opened.hasSuffix("/A.png\n"))
  }
}

extension Desktop {
  func startDocumentPortal() throws {
    try Bus(address: busAddress).call(
      "org.freedesktop.portal.Documents", "/org/freedesktop/portal/documents",
      "org.freedesktop.portal.Documents", "GetMountPoint")
  }
}
