import DragDrop
import GalleryFeatures
import GtkBridge
import Localization

/// The buttons of a presentation, and its keys.
@MainActor
final class SlideControls {
  let root: Stack

  private let slideshow: Slideshow
  private let position: Label = Label().styled("numeric").sized(width: 64)

  init(slideshow: Slideshow) {
    self.slideshow = slideshow
    let paces: [MenuItem] = Preferences.paces.map {
      .option(
        $0 < 60 ? tr($0, "{n} Second", "{n} Seconds") : tr($0 / 60, "{n} Minute", "{n} Minutes"),
        action: ValueAction.pace.rawValue, value: "\($0)")
    }
    let options = MenuButton(
      icon: "view-more-symbolic", name: tr("Presentation Options"),
      [
        [
          .item(.autoAdvance, key: "a"), .submenu(tr("Time for Each Slide"), [paces]),
          .item(.loop, key: "l"),
        ],
        [
          .item(.slideCaptions, key: "c"), .item(.presenterWindow, key: "<Control>n"),
          .item(.fullScreen),
        ],
      ])
    let buttons: [Widget] = [
      Button(icon: "go-previous-symbolic", name: tr("Previous")) { slideshow.go(.previous) },
      position,
      Button(icon: "go-next-symbolic", name: tr("Next")) { slideshow.go(.next) },
      Button(icon: "alarm-symbolic", toggling: .autoAdvance), options,
      Button(icon: "window-close-symbolic", name: tr("End Presentation"), clicked: slideshow.stop),
    ]
    root = Stack(.horizontal, buttons).styled("toolbar", "osd", "viewer-controls").aligned(
      .end, .start)
  }

  func update() {
    position.text = slideshow.progress

  }
}

extension Slideshow {
  /// Takes a key of the keyboard or of a presenter's remote. It returns the window's action that the
  /// key stands for, if any. No other key does anything, so none can change a picture unseen.
  func handle(_ key: KeyPress) -> WindowAction? {
    let name = key.name.count == 1 ? key.name.lowercased() : key.name
    if key.held.control { return ["n": .presenterWindow, "q": .quit, "w": .close][name] }
    if let digit = name.wholeMatch(of: /(?:KP_)?([0-9])/)?.1.first {
      type(digit: digit)
      return nil
    }
    switch (name, GridKey(name: name)) {
    case (_, .move(let move)): go(move)
    case (_, .space): go(.next)
    case (_, .enter): enter()
    case ("BackSpace", _): go(.previous)
    case (_, .escape), ("F5", _): stop()
    case ("b", _), ("period", _): toggleBlank()
    case ("k", _), ("AudioPlay", _): togglePlayback()
    default: return ["a": .autoAdvance, "l": .loop, "c": .slideCaptions, "F11": .fullScreen][name]
    }
    return nil
  }
}
