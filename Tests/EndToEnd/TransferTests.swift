import CGio
import DragDrop
import Foundation
import Hashing
import Posix
import TestSupport
import Testing

/// Pictures on their way in and out.
@MainActor
struct TransferTests {
  @Test(arguments: Backend.usual)
  func aFileManagerGetsNamedOriginalsAndTheLibraryKeepsItsOwn(backend: Backend) async throws {
    let desktop = try await Desktop.showing("ABC", on: backend)
    let folder = try await desktop.openThunar(on: "out")
    try await desktop.click(desktop.center("A"))
    try await desktop.display.press("shift+Right")
    try await desktop.hear("2 selected")
    try await desktop.pickUp(at: desktop.center("B"))
    try await desktop.carry(to: folder)
    // The picture goes along, and no copy of it stays behind in the window.
    try await desktop.see("the drag icon") {
      !desktop.cells(in: $0, window: Desktop.otherFrame).isEmpty
    }
    try await desktop.see(order: "C")
    try await desktop.letGo()
    for title in "AB" {
      let copy = desktop.home["out/\(title).png"]
      try await eventually("\(copy)") {
        try FileSystem.exists(copy) && FileSystem.contents(of: copy) == Desktop.picture(title)
      }
      try File(overwriting: copy).write([0])
    }
    try await desktop.expect("ABC")
    for picture in try await desktop.salon.pictures() {
      #expect(
        try SHA256.hash(FileSystem.contents(of: FilePath(#require(picture.path)))) == picture.sha256
      )
    }
    try await desktop.quitSalon()
  }

  @Test func aDragNarrowedToMoveIsCopiedAllTheSame() async throws {
    let desktop = try await Desktop.showing("")
    let file = try desktop.files("A", in: "mine")[0]
    try await desktop.pickUp(at: desktop.openThunar(on: "mine"))
    try await desktop.x11.xdotool("keydown", "shift")
    try await desktop.carry(to: Desktop.emptySpace)
    try await desktop.letGo()
    try await desktop.x11.xdotool("keyup", "shift")
    try await desktop.expect("A")
    try await desktop.quitSalon()
    #expect(FileSystem.exists(file))
  }

  @Test(arguments: Backend.usual)
  func aSourceThatOffersOnlyToMoveIsNotToldToDelete(backend: Backend) async throws {
    let desktop = try await Desktop.showing("", on: backend)
    let peer = try await desktop.openPeer(
      ["--move-only"] + desktop.files("A", in: "mine").map(\.description))
    try await desktop.drag(from: Desktop.otherFrame.center, to: Desktop.emptySpace)
    try await desktop.expect("A")
    #expect(try await desktop.lines(from: peer, count: 1) == ["kept"])
    try await desktop.quitSalon()
  }

  @Test func filesThatASandboxHoldsBackAreNamedAsSuchAndTheChooserIsOffered() async throws {
    let desktop = try await Desktop.showing("A")
    try await desktop.openPeer([
      "--offer", "application/vnd.portal.filetransfer", "stale", "--offer", "text/uri-list",
      desktop.home["sandbox/B.png"].uri,
    ])
    try await desktop.drag(from: Desktop.otherFrame.center, to: Desktop.emptySpace)
    try await desktop.hear("sandbox did not hand over the files")
    try await desktop.click(desktop.locate("Choose Files…"))
    try await desktop.display.place("^Add Pictures", at: Rect(x: 0, y: 0, width: 1200, height: 800))
  }

  @Test func placeholdersWaitCanBeCancelledAndFailWithRetry() async throws {
    let desktop = try await Desktop.showing("A")
    let server = try WebServer()
    let gate = server.hold("/P.png", Desktop.picture("P"))
    // Silence would fail it after half a minute, which a slow machine may need.
    let never = server.route("/never.png") { request in
      request.begin()
      while request.send([0]) { sleep(1) }
    }
    try await desktop.paste(
      [server.url("/P.png"), never, server.url("/Q.png")].joined(separator: "\n").utf8,
      as: "UTF8_STRING")
    try await desktop.hear("The server answered 404 Not Found")
    try await desktop.record("placeholders")
    try await desktop.drag(from: desktop.center("A"), to: Desktop.emptySpace)
    gate.open()
    try await desktop.expect("P??A", showing: "PA")
    try await desktop.click(desktop.locate("Cancel"))
    try await desktop.expect("P?A", showing: "PA")
    server.serve("/Q.png", Desktop.picture("Q"))
    try await desktop.click(desktop.locate("Retry"))
    try await desktop.expect("PQA")
    try await desktop.quitSalon()
  }

  @Test func copyAndPasteCarryFilesAndBytes() async throws {
    let desktop = try await Desktop.showing("A")
    try await desktop.click(desktop.center("A"))
    try await desktop.display.press("ctrl+c")
    try await eventually("the picture's file") {
      String(decoding: try await desktop.clipboard("text/uri-list"), as: UTF8.self).hasSuffix(
        "/A.png\r\n")
    }
    #expect(
      try await !String(decoding: desktop.clipboard("TARGETS"), as: UTF8.self).contains("image/"))
    try await desktop.display.press("ctrl+shift+c")
    try await eventually("the picture's bytes") {
      try await desktop.clipboard("image/png") == Desktop.picture("A")
    }

    let cut = try desktop.files("B", in: "cut")[0]
    try await desktop.paste("cut\n\(cut.uri)".utf8, as: "x-special/gnome-copied-files")
    try await desktop.expect("AB")
    try await desktop.paste(Desktop.picture("C"), as: "image/png")
    try await desktop.expect("ABPicture", showing: "ABC")
    #expect(FileSystem.exists(cut))
    try await desktop.quitSalon()
  }

  @Test func aSourceThatNeverSendsTimesOutAndAnAddressStillWorks() async throws {
    let desktop = try await Desktop.showing("A")
    let server = try WebServer()
    let source = try desktop.launch(
      "xclip", ["-quiet", "-selection", "clipboard", "-t", "text/uri-list"], input: [1])
    try await eventually("the clipboard") { try await desktop.clipboard("text/uri-list") == [1] }
    try desktop.catchUp()
    try await Task.sleep(for: .milliseconds(500))
    source.send(SIGSTOP)
    try await desktop.display.press("ctrl+v")
    try await desktop.hear("did not send the data in time")

    try await desktop.openWindow(by: "ctrl+l")
    try await desktop.hear("The address of a picture")
    try await desktop.x11.xdotool("type", server.serve("/B.png", Desktop.picture("B")))
    try await desktop.display.press("Return")
    try await desktop.expect("AB")
    try await desktop.quitSalon()
  }

  @Test func aSandboxedApplicationsFilesComeThroughThePortal() async throws {
    let desktop = try await Desktop.showing("")
    let portal = try Bus(address: desktop.busAddress)
    let answer = g_strdup("(['\(try desktop.files("A", in: "documents")[0])'],)")
    g_dbus_connection_add_filter(portal.connection, answerAsPortal, answer, g_free)
    try portal.call(
      "org.freedesktop.DBus", "/", "org.freedesktop.DBus", "RequestName",
      "('org.freedesktop.portal.Documents', uint32 0)")
    try await desktop.paste("the key\0".utf8, as: "application/vnd.portal.filetransfer")
    try await desktop.expect("A")
    withExtendedLifetime(portal) {}
    try await desktop.quitSalon()
  }
}

/// Answers `RetrieveFiles` for "the key", on GDBus's own thread.
private func answerAsPortal(
  connection: OpaquePointer?, message: OpaquePointer?, isIncoming: gboolean, answer: gpointer?
) -> OpaquePointer? {
  guard isIncoming != 0,
    g_dbus_message_get_member(message).map({ String(cString: $0) }) == "RetrieveFiles",
    String(taking: g_variant_print(g_dbus_message_get_body(message), 1)) == "('the key', @a{sv} {})"
  else { return message }
  let reply = g_dbus_message_new_method_reply(message)
  g_dbus_message_set_body(
    reply, g_variant_parse(nil, answer?.assumingMemoryBound(to: CChar.self), nil, nil, nil))
  g_dbus_connection_send_message(connection, reply, GDBusSendMessageFlags(rawValue: 0), nil, nil)
  for object in [reply, message] { g_object_unref(UnsafeMutableRawPointer(object)) }
  return nil
}

extension Desktop {
  fileprivate func expect(_ saved: String, showing order: String) async throws {
    try await expectSaved(saved)
    try await see(order: order)
  }
}
