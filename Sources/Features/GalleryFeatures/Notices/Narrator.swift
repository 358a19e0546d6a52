import Localization
import Messages
import Scheduling

/// Tells a screen reader of the changes in a window that move no focus, and so would pass in silence.
@MainActor
final class Narrator {
  private let announcements: Inbox<String>
  private var reactions: [Reaction] = []

  init(
    viewing: ViewerModel, slideshow: Slideshow, navigation: Navigation, announcements: Inbox<String>
  ) {
    self.announcements = announcements
    let (study, cropping, eyedropper) = (viewing.study, viewing.cropping, viewing.eyedropper)
    narrate { study.isMirrored ? tr("Mirrored view on") : tr("Mirrored view off") }
    narrate { study.isGrey ? tr("Grey view on") : tr("Grey view off") }
    narrate {
      cropping.box == nil ? nil : tr("Cropping. The arrows move the frame, and Shift resizes it.")
    }
    narrate { eyedropper.isOut ? tr("Picking a colour. The arrows move, and Enter copies.") : nil }
    narrate { slideshow.isBlanked ? tr("Black Screen") : nil }
    narrate {
      let contents = navigation.contents
      return switch contents.source {
      case .search, .filtered, .like:
        contents.isLoaded ? tr(contents.pictureCount, "{n} result", "{n} results") : nil
      default: nil
      }
    }
  }

  /// Announces a text whenever it has changed, except for the first. Nil is silence.
  private func narrate(_ text: @escaping @MainActor () -> String?) {
    var last = text()
    reactions.append(
      Reaction { [announcements] in
        let new = text()
        if let new, new != last { announcements.post(new) }
        last = new
      })
  }
}
