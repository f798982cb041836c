"""Prints the median nanoseconds of a 64x64 Lenia step at R=13, by numpy's FFT, the method of Lenia's own program."""
import time
import numpy as np

x = np.arange(64) - 32
r = np.hypot(*np.meshgrid(x, x)) / 13
kernel = (r < 1) * (4 * r * (1 - r)) ** 4
spectrum = np.fft.fftn(kernel / kernel.sum())
cells = np.clip(0.5 - r * r, 0, 1)
times = []
for _ in range(600):
    began = time.perf_counter_ns()
    means = np.fft.fftshift(np.real(np.fft.ifftn(spectrum * np.fft.fftn(cells))))
    np.clip(cells + (2 * np.maximum(0, 1 - (means - 0.15) ** 2 / (9 * 0.015**2)) ** 4 - 1) / 10, 0, 1)
    times.append(time.perf_counter_ns() - began)
print(sorted(times)[len(times) // 2])
