/**
 * The Firefox or Zen that a person has open, driven through the code under {@code js/extension}.
 */
@Internal
@NullMarked
package dev.bridle.browser.extension;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
