import DragDrop
import Hashing
import TestSupport
import Testing

/// Drags to and from a browser, which are the same on every desktop.
@MainActor
struct BrowserChecks {
  let backend: Backend
  let browser: String

  init(_ backend: Backend, _ browser: String) {
    self.backend = backend
    self.browser = browser
  }

  func anUploadGetsTheOriginal() async throws {
    let desktop = try await Desktop.showing("A", on: backend)
    let server = try WebServer()
    let field = """
      <input type=file style='width:100%;height:300px' onchange="files[0].arrayBuffer()
        .then(b => crypto.subtle.digest('SHA-256', b))
        .then(h => [...new Uint8Array(h)].map(x => x.toString(16).padStart(2, '0')).join(''))
        .then(h => '/got/' + files[0].name + '/' + h)
        .then(address => { value = ''; fetch(address, {cache: 'no-store'}) })">
      """
    let corner = try await desktop.open(browser, page: field, from: server)
    let upload = "/got/A.png/\(SHA256.hash(Desktop.picture("A")))"
    // Whether a drop arrives can depend on which of the two windows answers the compositor first.
    for count in 1...6 {
      try await desktop.dragOut(
        from: desktop.center("A"), to: Point(x: corner.x + 200, y: corner.y + 120))
      try await desktop.wait(for: "upload \(count)") {
        server.requests.count { $0.target == upload } == count
      }
    }
    try await desktop.quitSalon()
  }

  /// No drag waits for the one before it to arrive. `isLoaded` keeps both cores busy meanwhile.
  func dragsInARowAllArrive(count: Int, isLoaded: Bool) async throws {
    let desktop = try await Desktop.showing("", on: backend, preferences: #""cellSize":80"#)
    let server = try WebServer()
    let pictures = (0..<count).map { Pictures.png(0x406080 + UInt32($0), width: 60, height: 60) }
    let images = pictures.enumerated().map { index, bytes in
      "<img src=\(server.serve("/p\(index).png", bytes)) style='float:left;width:60px;height:60px'>"
    }
    let script =
      "<script>ondragstart = e => fetch('/began' + new URL(e.target.src).pathname)</script>"
    let corner = try await desktop.open(
      browser, page: "<p style='margin:0;width:480px'>\(images.joined())\(script)", from: server)
    for _ in 0..<(isLoaded ? 2 : 0) { try desktop.launch("sha256sum", ["/dev/zero"]) }

    for index in 0..<count {
      let start = Point(
        x: corner.x + Double(index % 8) * 60 + 14, y: corner.y + Double(index / 8) * 60 + 20)
      try await desktop.pickUp(at: start)
      try await desktop.wait(for: "drag \(index) begin") {
        if server.requests.contains(where: { $0.target == "/began/p\(index).png" }) { return true }
        try await desktop.carry(to: Point(x: start.x + 20, y: start.y + 20))
        return false
      }
      try await desktop.wait(for: "drag \(index) over the grid") {
        try await desktop.carry(to: Desktop.emptySpace)
        return try desktop.controls().contains { $0.name == "Drop here" }
      }
      try await desktop.letGo()
      try await Task.sleep(for: .milliseconds(200))
    }
    var arrived: [String?] = []
    try await desktop.wait(for: "\(count) pictures, but \(arrived.count)") {
      arrived = try await desktop.salon.pictures().map(\.sha256)
      return arrived == pictures.map { SHA256.hash($0) }
    }
    try await desktop.quitSalon()
  }
}
