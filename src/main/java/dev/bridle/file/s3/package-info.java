/** Files in an S3 bucket. */
@Internal
@NullMarked
package dev.bridle.file.s3;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
