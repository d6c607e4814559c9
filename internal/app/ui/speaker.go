package ui

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/adrg/xdg"
	"github.com/ebitengine/oto/v3"

	"hotwash/internal/render/audio"
)

// speak plays an audio stream until done is closed. If there is no audio device, it returns without an error.
func speak(stream io.Reader, done <-chan struct{}) {
	const (
		latency    = 50 * time.Millisecond
		frameBytes = 8 // two channels of float32
	)
	if !mayHaveSpeaker() {
		return
	}
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:      audio.Rate,
		ChannelCount:    2,
		Format:          oto.FormatFloat32LE,
		BufferSize:      latency,
		ApplicationName: "Hotwash",
	})
	if err != nil {
		return
	}
	<-ready
	if device.Err() != nil {
		return
	}
	player := device.NewPlayer(stream)
	player.SetBufferSize(int(latency.Seconds()*audio.Rate) * frameBytes)
	player.Play()
	<-done
	player.Pause()
}

// mayHaveSpeaker reports whether it is worth trying to open an audio device. It is false on Linux with no sound card
// and no sound server, where ALSA would fill the terminal with errors.
func mayHaveSpeaker() bool {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}
	return runtime.GOOS != "linux" || os.Getenv("PULSE_SERVER") != "" ||
		slices.ContainsFunc(
			[]string{
				"/dev/snd",
				filepath.Join(xdg.RuntimeDir, "pulse", "native"),
				filepath.Join(xdg.Home, ".asoundrc"),
			},
			exists,
		)
}
