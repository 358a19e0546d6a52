import DragDrop
import GalleryModel
import Localization
import Messages
import Observation
import PixelGeometry

/// Where the viewer's pictures lie, and how they are zoomed. Compared pictures zoom and pan in step.
@MainActor @Observable
package final class ViewerLayout {
  /// One picture in its part of the view.
  package struct Pane: Equatable {
    package let id: PictureID
    /// Nil until it has been read.
    package let picture: Picture?
    /// As it is seen: mirrored for study, and whole while it is being cropped.
    package let image: AdjustedImage?
    /// Counted from 0, in a file that has several.
    package let page: Int
    package let magnifier: Magnifier
    package let isCurrent: Bool

    package var area: Rect { magnifier.view }
    package var placement: ImagePlacement? { image.map { ImagePlacement($0, in: magnifier.frame) } }
    /// The part of the picture that is seen.
    package var visibleFrame: Rect { magnifier.frame.intersection(area) ?? area }

    /// Where a compared picture has its title. It is wide enough to be read under a narrow picture.
    package static func label(under frame: Rect) -> Rect {
      let height = Comparison.labelHeight
      return Rect(
        center: Point(x: frame.center.x, y: frame.maxY + height / 2 + 1),
        width: max(frame.width, 110), height: height)
    }

    package static func takeOutButton(under frame: Rect) -> Rect {
      let label = label(under: frame)
      return Rect(
        x: label.maxX - label.height, y: label.y, width: label.height, height: label.height)
    }
  }

  /// The room around a picture that is being cropped, for the handles, and below it for the bar.
  private static let cropMargins: (around: Double, below: Double) = (24, 48)

  package var bounds: Rect = .zero
  /// The number of device pixels in a point.
  package var scale: Double = 1
  /// The size that decoding has found: a page has its own, and a RAW file may have only its preview.
  package var decodedSize: PixelSize?

  private let viewer: Viewer
  private let cropping: Cropping
  private let study: Study
  private let details: PictureDetails
  private let isMirrored: Bool
  /// That of the picture which was last zoomed or panned.
  private var magnifier: Magnifier = Magnifier()

  init(viewer: Viewer, cropping: Cropping, study: Study, details: PictureDetails, isMirrored: Bool)
  {
    self.viewer = viewer
    self.cropping = cropping
    self.study = study
    self.details = details
    self.isMirrored = isMirrored

  }

  package var panes: [Pane] {
    let (ids, current) = (viewer.shown, viewer.current)
    let images = ids.map { image(of: $0, isCurrent: $0 == current) }
    return zip(ids, zip(images, areas(for: images))).map { id, part in
      Pane(
        id: id, picture: details[id], image: part.0, page: id == current ? page : 0,
        magnifier: magnifier(for: part.0, in: part.1), isCurrent: id == current)
    }
  }

  package var current: Pane? { panes.first(where: \.isCurrent) }

  /// A pane's label belongs to it too.
  package func pane(at point: Point) -> Pane? {
    panes.first {
      $0.area.contains(point) || $0.area.offset(y: Comparison.labelHeight).contains(point)
    }
  }

  /// Why a picture cannot be shown, if the library knows a reason.
  package func problem(of pane: Pane) -> String? {
    guard let original = pane.picture?.original else { return pane.picture?.failureExplanation }
    return details.isMissing(original) ? tr("The original is missing") : nil
  }

  package func zoom(by factor: Double, around pivot: Point? = nil) {
    change(at: pivot) { $0.setZoom($0.zoom * factor, around: pivot) }
  }

  /// 1 is 100%, and 0 fits the view.
  package func setZoom(_ zoom: Double) {
    change(at: nil) { $0.setZoom(zoom) }
  }

  /// Switches between fitting and 100%.
  package func toggleZoom(around pivot: Point? = nil) {
    change(at: pivot) {
      $0.setZoom($0.isFitted ? ($0.zoom < 1 ? 1 : 2 * $0.zoom) : 0, around: pivot)
    }
  }

  /// Moves the picture at `grip`, or the current one, and the others with it.
  package func pan(x: Double, y: Double, at grip: Point? = nil) {
    change(at: grip) { $0.pan(x: x, y: y) }
  }

  /// Mirrors the view for study, or ends that. A zoomed view stays on its spot.
  package func toggleMirror() {
    study.isMirrored.toggle()
    magnifier.mirror()
  }

  /// Another picture has become the current one. It is fitted, unless it is one of a comparison.
  func startPicture(inStep: Bool) {
    decodedSize = nil
    if !inStep { magnifier.fit() }
  }

  private var page: Int {
    viewer.picture?.original?.facts.pageCount ?? 1 > 1 ? viewer.playback.index : 0
  }

  private func image(of id: PictureID, isCurrent: Bool) -> AdjustedImage? {
    guard let picture = details[id], var original = picture.original else { return nil }
    var adjustments = picture.adjustments
    // A crop is of the first page, and in the size that the library knows.
    let isCropping = isCurrent && cropping.box != nil
    if isCropping || (isCurrent && page > 0) { adjustments.crop = nil }
    if isCurrent, !isCropping, adjustments.crop == nil, let decodedSize {
      (original.facts.width, original.facts.height) = (decodedSize.width, decodedSize.height)
    }
    return study.applied(to: AdjustedImage(original, adjustments: adjustments))
  }

  private func areas(for images: [AdjustedImage?]) -> [Rect] {
    if viewer.comparison != nil {
      let ratios = images.map { Double($0?.facts.aspectRatio ?? 1) }
      return Comparison.areas(for: ratios, in: bounds, isMirrored: isMirrored)
    }
    guard cropping.box != nil else { return [bounds] }
    var room = bounds.inset(by: Self.cropMargins.around)
    room.height -= Self.cropMargins.below
    return [room]
  }

  /// One picture keeps its percentage when the window is resized, and compared ones their share.
  private func magnifier(for image: AdjustedImage?, in area: Rect) -> Magnifier {
    var own = magnifier
    own.view = area
    own.enlarges = viewer.comparison != nil || cropping.box != nil
    if let size = image?.size {
      own.natural = Rect(
        x: 0, y: 0, width: Double(size.width) / scale, height: Double(size.height) / scale)
    }
    if viewer.comparison != nil { own.keepStep(with: magnifier) }
    if cropping.box != nil { own.fit() }
    return own
  }

  private func change(at point: Point?, _ body: (inout Magnifier) -> Void) {
    guard cropping.box == nil, var changed = (point.flatMap(pane(at:)) ?? current)?.magnifier else {
      return
    }
    body(&changed)
    magnifier = changed
  }

}
