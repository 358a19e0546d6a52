import GalleryFeatures
import GtkBridge
import Localization

/// The ratios and the buttons of the crop tool.
@MainActor
final class CropBar {
  let root: Stack

  private let cropping: Cropping
  private let ratio: Label = Label()
  private let menu: PopupButton

  init(cropping: Cropping) {
    self.cropping = cropping
    let face = Stack(.horizontal, spacing: 4, [ratio, Icon("pan-up-symbolic", size: 12)])
    menu = PopupButton(face, name: tr("Ratio")) {
      let ratios: [MenuItem] = Cropping.Ratio.allCases.map {
        .option($0.title, action: ValueAction.cropRatio.rawValue, value: $0.rawValue)
      }
      return [ratios, MenuItem.items(.swapCropSides, .resetCrop)]
    }
    let buttons: [Widget] = [
      Button(tr("Cancel"), clicked: cropping.cancel), menu.root,
      Button(icon: "object-rotate-right-symbolic", .turnRight),
      Button(icon: "system-search-symbolic", .findLike),
      Button(tr("Crop"), clicked: cropping.apply).styled("suggested-action"),
    ]
    root = Stack(.horizontal, buttons).styled("toolbar", "osd", "viewer-controls").aligned(
      .center, .end)
  }

  func update() {
    root.isVisible = cropping.box != nil
    ratio.text = cropping.ratio.title
  }
}
