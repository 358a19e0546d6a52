import Importing
import Localization

extension RefetchError: Explainable {
  package var explanation: String {
    switch self {
    case .noOrigin: tr("Salon does not know where it came from.")
    case .changedSince: tr("It holds another picture now.")
    }
  }
}
