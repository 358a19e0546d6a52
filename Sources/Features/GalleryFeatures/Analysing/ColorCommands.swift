import GalleryModel
import Localization

/// What is done with a colour from a palette or the eyedropper. Colours are `0xRRGGBB`.
@MainActor
package struct ColorCommands {
  /// The texts that are to go on the clipboard.
  package let copies: Inbox<String> = Inbox()

  let viewer: Viewer
  let finding: Finding
  let notices: Inbox<Notice>

  package func copy(_ color: UInt32) {
    copies.post(color.shownCode)
    let action = Notice.Action(label: tr("Find This Colour")) { find(color) }
    notices.post(Notice(tr("Copied \(color.shownCode) (\(color.shownNumbers))"), action: action))
  }

  package func find(_ color: UInt32) {
    viewer.close()
    finding.find(color: color)
  }
}

extension UInt32 {
  /// Such as `#DC1E1E`.
  package var shownCode: String { hexCode.uppercased() }

  /// Such as `220, 30, 30`.
  package var shownNumbers: String { "\(self >> 16), \(self >> 8 & 0xFF), \(self & 0xFF)" }
}
