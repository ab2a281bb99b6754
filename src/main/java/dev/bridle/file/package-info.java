/** Where a workspace's files are kept. */
@NullMarked
package dev.bridle.file;

import org.jspecify.annotations.NullMarked;
