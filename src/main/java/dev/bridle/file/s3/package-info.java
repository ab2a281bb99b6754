/** Files in an S3 bucket. */
@NullMarked
package dev.bridle.file.s3;

import org.jspecify.annotations.NullMarked;
