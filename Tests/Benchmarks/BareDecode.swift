import CDecoderShim
import Dispatch
import Glibc
import Localization
import Posix

/// A lower bound for import time: libjpeg-turbo decodes each photograph at an eighth of its size, on
/// every core, and the result is thrown away.
enum BareDecode {
  /// Prints the seconds.
  static func run(in folder: FilePath) throws {
    let files: [FilePath] = try FileSystem.entries(of: folder)
    let time: Duration = ContinuousClock().measure {
      DispatchQueue.concurrentPerform(iterations: files.count) { index in
        var jpeg = SalonJpeg()
        let bytes: [UInt8]
        do { bytes = try FileSystem.contents(of: files[index]) } catch {
          preconditionFailure(explain(error))
        }
        guard salon_jpeg_decode(bytes, bytes.count, 1, &jpeg) else {
          preconditionFailure("\(files[index]) cannot be decoded")
        }
        free(jpeg.pixels)
      }
    }
    print(time / .seconds(1))
  }
}
