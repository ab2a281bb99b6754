/**
 * The Firefox or Zen that a person has open, driven through the code under {@code js/extension}.
 */
@NullMarked
package dev.bridle.browser.extension;

import org.jspecify.annotations.NullMarked;
