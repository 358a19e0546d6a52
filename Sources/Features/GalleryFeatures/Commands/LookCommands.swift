import GalleryModel
import Localization

/// Starts and ends the ways of looking at the selection. Each key that starts one also ends it.
@MainActor
package struct LookCommands {
  let selection: SelectionModel
  let viewing: ViewerModel
  let slideshow: Slideshow
  let notices: Inbox<Notice>

  package func togglePresentation(unattended: Bool = false) {
    guard !slideshow.isRunning else { return slideshow.stop() }
    slideshow.start(unattended: unattended)
    // The viewer would go on playing a video behind the slides.
    viewing.viewer.close()
  }

  package func toggleComparison() {
    guard viewing.viewer.comparison == nil else { return viewing.viewer.close() }
    guard !viewing.viewer.compare() else { return }
    let (least, most) = (Comparison.counts.lowerBound, Comparison.counts.upperBound)
    notices.post(Notice(tr("Select \(least) to \(most) pictures in the grid to compare them.")))
  }

  package func toggleCrop() {
    guard viewing.cropping.box == nil else { return viewing.cropping.apply() }
    viewing.eyedropper.cancel()
    if let picture = selection.solePicture { viewing.cropping.begin(on: picture) }
  }

  package func toggleEyedropper() {
    guard !viewing.eyedropper.isOut else { return viewing.eyedropper.cancel() }
    guard let id = viewing.viewer.current ?? selection.cursor else { return }
    viewing.cropping.cancel()
    viewing.viewer.open(id)
    viewing.eyedropper.begin(at: viewing.input.focusPoint)
  }
}
