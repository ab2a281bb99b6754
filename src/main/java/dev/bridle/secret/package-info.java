/** Values that a page may be given and a caller may never see. */
@NullMarked
package dev.bridle.secret;

import org.jspecify.annotations.NullMarked;
