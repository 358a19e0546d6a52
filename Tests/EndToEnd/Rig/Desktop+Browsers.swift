import DragDrop
import TestSupport

extension Desktop {
  static let marker: UInt32 = 0xFF00FF
  static let firefoxPreferences = [
    "browser.shell.checkDefaultBrowser": "false", "browser.aboutwelcome.enabled": "false",
    "browser.preonboarding.enabled": "false",
    "termsofuse.bypassNotification": "true",
    "browser.startup.homepage_override.mstone": "\"ignore\"",
    "datareporting.policy.dataSubmissionEnabled": "false",
    "network.captive-portal-service.enabled": "false",
    "network.connectivity-service.enabled": "false",
    "security.sandbox.warn_unprivileged_namespaces": "false",
  ]

  func start(_ browser: String, at address: String) async throws {
    let profile = try home.write(
      "profile/user.js",
      Self.firefoxPreferences.map { "user_pref(\"\($0)\", \($1));\n" }.joined().utf8
    ).parent
    if browser == "firefox-esr" {
      try launch(
        browser,
        ["--no-remote", "--width", "540", "--height", "600", "--profile", "\(profile)", address])
    } else {
      // Chromium's sandbox refuses root, and cannot nest in the tests' own namespace.
      let flags = [
        "--no-sandbox", "--test-type", "--no-first-run", "--disable-gpu",
        "--disable-background-networking", "--password-store=basic",
      ]
      let platform = display is X11Display ? "x11" : "wayland"
      try launch(
        browser, flags + ["--ozone-platform=\(platform)", "--user-data-dir=\(profile)", address])
    }
    try await display.place("^cases", at: Self.otherFrame)
    try await Task.sleep(for: .seconds(4))
  }

  /// Returns the page's top left corner, which has a marker.
  func open(_ browser: String, page body: String, from server: WebServer)
    async throws -> Point
  {
    let page = """
      <!doctype html><meta charset=utf-8><title>cases</title><style>body{margin:0}div{float:left;width:125px;height:110px}
      img{width:100px;height:80px}</style><p style="margin:0;height:20px;background:#f0f"></p>\(body)
      """
    let address = server.serve(
      "/", page.utf8, headers: ["Set-Cookie": "login=1", "Content-Type": "text/html"])
    try await start(browser, at: address)
    let marker = try await see("the page") {
      $0.boxes(of: [Self.marker], in: Self.otherFrame)[Self.marker]
    }
    return Point(x: marker.x, y: marker.y + 20)
  }
}
