import DragDrop

/// The sidebar's button as a destination. It takes no drop, but a drag that stays on it opens the
/// sidebar, so that the galleries can be reached in a narrow window.
@MainActor
package final class SidebarSpring: DropInteractionDelegate {
  private static let delay: Duration = .milliseconds(500)

  package let interaction: DropInteraction = DropInteraction()
  package var open: @MainActor () -> Void = {}

  private let countdown: Countdown

  init(clock: any DragClock) {
    countdown = Countdown(clock: clock)
    interaction.delegate = self
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidEnter drop: DropSession) {
    if drop.mayHoldPictures || drop.section != nil {
      countdown.start(Self.delay) { [weak self] in self?.open() }
    }
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate drop: DropSession)
    -> DropProposal
  {
    DropProposal(.cancel, prefersFullSizePreview: false)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidExit drop: DropSession) {
    countdown.cancel()
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {}
}
