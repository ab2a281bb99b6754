package dev.bridle.cli;

import dev.bridle.config.FileKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.file.Allowance;
import dev.bridle.file.Cabinet;
import dev.bridle.file.DirectoryStore;
import dev.bridle.file.FileStore;
import dev.bridle.file.s3.S3Address;
import dev.bridle.file.s3.S3Store;

/** Only here are the stores of files named. */
public final class Filing {
  private Filing() {}

  /** Cheap: nothing is opened until a file is wanted. */
  public static Cabinet cabinet(Settings settings) {
    var allowance =
        new Allowance(
            settings.find(FileKeys.MAX_SIZE).orElse(null),
            settings.find(FileKeys.QUOTA).orElse(null),
            settings.find(FileKeys.CALLER_QUOTA).orElse(null),
            settings.find(FileKeys.RETENTION).orElse(null));
    return new Cabinet(store(settings), settings.get(Keys.DATA_DIR), allowance);
  }

  public static FileStore store(Settings settings) {
    if (!FileKeys.usesS3(settings)) {
      return new DirectoryStore(settings.get(Keys.DATA_DIR));
    }
    return new S3Store(
        new S3Address(
            settings.get(FileKeys.S3_BUCKET),
            settings.find(FileKeys.S3_PREFIX).map(p -> p.replaceAll("^/|/$", "") + "/").orElse(""),
            settings.get(FileKeys.S3_REGION),
            settings.find(FileKeys.S3_ENDPOINT).orElse(null),
            settings.find(FileKeys.S3_ACCESS_KEY).orElse(null),
            settings.find(FileKeys.S3_SECRET_KEY).orElse(null)));
  }
}
