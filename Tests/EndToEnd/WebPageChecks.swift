import Posix
import TestSupport
import Testing

/// Runs an exported page in a real browser, in frames as wide as a phone and a desktop. The page checks itself
/// by an added script, and tells a server on the loopback what it found.
@MainActor
struct WebPageChecks {
  static let script = """
    <script>
    const pause = () => new Promise((done) => setTimeout(done, 50));
    const until = async (test) => { for (let tries = 0; tries < 200 && !test(); tries++) await pause(); return test(); };
    const places = () => JSON.stringify([...box.querySelectorAll("button")].map((one) => one.getBoundingClientRect()));
    const swipe = (type, clientX) => stage.dispatchEvent(new PointerEvent(type, { clientX, isPrimary: true }));
    addEventListener("load", async () => {
      const found = { link: box.open && counter.textContent == "2 / 4" };
      const before = places();
      document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
      found.keys = location.hash == "#1" && caption.textContent.startsWith("Long");
      found.still = places() == before;
      found.loaded = await until(() => stage.firstChild.naturalWidth > 0);
      document.getElementById("previous").click();
      stage.firstChild.muted = true;
      stage.firstChild.play();
      found.video = await until(() => stage.firstChild.currentTime > 0);
      swipe("pointerdown", 100);
      swipe("pointerup", 200);
      found.swipe = location.hash == "#3";
      document.getElementById("shut").click();
      found.closed = await until(() => !box.open && location.hash == "");
      found.animation = await until(() => document.querySelector(".animation img").currentSrc.endsWith("moving.gif"));
      found.fits = document.documentElement.scrollWidth <= innerWidth;
      const failed = Object.keys(found).filter((name) => !found[name]);
      fetch(`SERVER/${innerWidth}/${failed.join() || "fine"}`, { mode: "no-cors" });
    });
    </script>
    """

  let browser: String

  func theLightboxWorksAtEveryWidth() async throws {
    let desktop = try await Desktop.showing("AB")
    try await desktop.quitSalon()
    let strip = try desktop.home.write(
      "strip.png", Pictures.png(width: 40, height: 60) { _, y in y < 30 ? 0xFF : 0xFF00 })
    try await Program.succeed(
      "vips", ["gifsave", "\(strip)", "\(desktop.home["moving.gif"])", "--page-height=30"])
    try await desktop.salon.run(
      "add", "Gallery 1", "\(desktop.home["moving.gif"])", "\(Project.fixture("vp9.webm"))")
    try await desktop.salon.run(
      "edit", "1", "--title",
      "Long" + String(repeating: " and longer", count: 60) + String(repeating: "x", count: 99))
    try await desktop.salon.run("export", "Gallery 1", "\(desktop.home["site.html"])", "--captions")
    let server = try WebServer()
    let page = try FileSystem.contents(of: desktop.home["site.html/index.html"])
    try desktop.home.write(
      "site.html/index.html", page + Self.script.replacing("SERVER", with: server.url("")).utf8)
    for width in [375, 1200] {
      let frame =
        "<title>cases</title><iframe src='site.html/index.html#2' style='border:0;width:\(width)px;height:600px'></iframe>"
      try desktop.home.write("\(width).html", frame.utf8)
    }
    let both = try desktop.home.write(
      "both.html",
      "<title>cases</title><frameset cols='*,*'><frame src=375.html><frame src=1200.html></frameset>"
        .utf8)
    try await desktop.start(browser, at: both.uri)
    try await desktop.wait(for: "both reports") { server.requests.count >= 2 }
    #expect(server.requests.map(\.target).sorted() == ["/1200/fine", "/375/fine"])
  }
}
