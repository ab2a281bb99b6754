/** Browsers that run as processes on this machine. */
@NullMarked
package dev.bridle.browser.local;

import org.jspecify.annotations.NullMarked;
