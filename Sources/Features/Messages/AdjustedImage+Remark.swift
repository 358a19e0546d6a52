import GalleryModel
import Localization

extension AdjustedImage {
  /// What the user is told when one `leavesUnadjusted`.
  package static var unadjustedRemark: String {
    tr("Videos and very long animations leave Salon without their turns and crops.")
  }
}
