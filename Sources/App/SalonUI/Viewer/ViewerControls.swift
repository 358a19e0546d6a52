import GalleryFeatures
import GtkBridge
import Localization

/// The bars that float over the viewer's bottom edge. They fade while the pointer rests elsewhere.
@MainActor
final class ViewerControls {
  /// Below this width the bars do not fit side by side.
  private static let narrowWidth: Double = 900

  let steps: StepBar
  let idle: IdleWatch = IdleWatch()

  private let viewing: ViewerModel
  private let bar: Stack
  private let hasBar: Bool

  private let cropBar: CropBar
  private let videoBar: Widget
  private let zoomLabel: Label = Label().styled("numeric").sized(width: 46)

  init(viewing: ViewerModel, videoBar: Widget, hasBar: Bool) {
    self.hasBar = hasBar
    self.viewing = viewing
    self.videoBar = videoBar
    let (viewer, layout) = (viewing.viewer, viewing.layout)
    steps = StepBar(viewer: viewer)
    cropBar = CropBar(cropping: viewing.cropping)
    let zoom = Button(content: zoomLabel) { layout.toggleZoom() }.named(tr("Fit or 100%"))
    zoom.setTooltip(tr("Fit or 100%"))

    let buttons: [Widget] = [
      Button(icon: "go-previous-symbolic", name: tr("Previous")) { viewer.go(.previous) },
      Button(icon: "go-next-symbolic", name: tr("Next")) { viewer.go(.next) },
      Button(icon: "object-rotate-right-symbolic", .turnRight),
      Button(icon: "salon-crop-symbolic", .crop),
      Button(icon: "color-select-symbolic", toggling: .eyedropper), zoom,
      Button(icon: "view-fullscreen-symbolic", .fullScreen),
    ]
    bar = Stack(.horizontal, buttons).styled("toolbar", "osd", "viewer-controls").aligned(
      .end, .end
    ).skippedByFocus()
  }

  var layers: [Widget] { [videoBar, steps.root, bar, cropBar.root] }

  /// `pane` is nil if its picture cannot be shown.
  func show(_ pane: ViewerLayout.Pane?) {
    let isCropping = viewing.cropping.box != nil
    let isComparing = viewing.viewer.comparison != nil
    steps.show(isCropping || isComparing ? nil : pane?.image?.facts)
    cropBar.update()
    // Compared pictures have their labels where the bar would be.
    bar.isVisible = hasBar && !isCropping && !isComparing
    zoomLabel.text = pane?.magnifier.percentage ?? "100%"
    for widget in [bar, steps.root, videoBar] { widget.setStyle("resting", idle.isIdle) }
    for widget in [steps.root, videoBar] {
      widget.setStyle("raised", viewing.layout.bounds.width < Self.narrowWidth)
    }
  }
}
