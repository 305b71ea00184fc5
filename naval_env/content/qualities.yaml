poor: {attack: -1, speed: -1, hull: 80%}
standard: {attack: 0, speed: 0, hull: 100%}
good: {attack: +1, speed: 0, hull: 110%}
excellent: {attack: +2, speed: +1, hull: 125%}
legendary: {attack: +3, speed: +2, hull: 150%}
