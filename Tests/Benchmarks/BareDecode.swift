import CDecoderShim
import Dispatch
import Glibc
import Posix

/// The least that any gallery must do with new photographs: libjpeg-turbo at an eighth of the size,
/// on every core, with the result thrown away.
enum BareDecode {
  /// Prints the seconds.
  static func run(in folder: FilePath) throws {
    let files: [FilePath] = try FileSystem.entries(of: folder)
    let time: Duration = ContinuousClock().measure {
      DispatchQueue.concurrentPerform(iterations: files.count) { index in
        var jpeg = SalonJpeg()
        guard let bytes = try? FileSystem.contents(of: files[index]),
          salon_jpeg_decode(bytes, bytes.count, 1, &jpeg)
        else {
          preconditionFailure("\(files[index]) cannot be decoded")
        }
        free(jpeg.pixels)
      }
    }
    print(time / .seconds(1))
  }
}
